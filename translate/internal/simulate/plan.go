package simulate

import (
	"context"
	"fmt"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/builtin"
	"github.com/tfkube/tfkube/translate/internal/provider/check"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/utility"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Plan is the outcome of `terraform plan`.
type Plan struct {
	Report
	Stack *Stack
	// Changes holds the configured instances in dependency order, then those to be removed.
	Changes []*Change

	// steps is Changes together with those of the types that have no object, such as terraform_data.
	steps     []*Change
	byAddress map[config.Address]*Change
	// run counts the applies before this plan.
	run int
	// data holds the data sources that could be read while planning.
	data map[config.Address]*value.Value
	// unsettled is set if the apply may evaluate something differently: a value is
	// known only then, or a change depends on another, which may not go as planned.
	unsettled bool
}

// Change returns what is planned for an instance, or nil.
func (p *Plan) Change(address config.Address) *Change { return p.byAddress[address] }

// HasChanges reports whether applying the plan does anything.
func (p *Plan) HasChanges() bool {
	return slices.ContainsFunc(p.Changes, func(c *Change) bool { return c.Action != plan.NoOp || c.Imported })
}

func (p *Plan) add(change *Change) {
	if !resource.IsStateOnly(change.Type) {
		p.Changes = append(p.Changes, change)
	}
	p.steps = append(p.steps, change)
	p.byAddress[change.Address] = change
}

// managed returns the type of a resource instance.
func (p *Plan) managed(address config.Address) (resource.Managed, error) {
	switch {
	case address.Type == builtin.TypeName:
		return builtin.Data{Seed: fmt.Sprint(address, p.run)}, nil
	case utility.Has(address.Type):
		return utility.Resource(address.Type, fmt.Sprint(address, p.run)), nil
	}
	return p.Stack.Provider.Managed(address.Type)
}

// planner is one run of `terraform plan`.
type planner struct {
	*Plan
	world   *World
	backlog backlog
	visited int
	// unclaimed holds the state, after moves, less the instances visited so far.
	unclaimed map[config.Address]moved
	// leftOver holds the unclaimed instances of each resource, by [namesOf]. It is built on first use.
	leftOver map[string][]config.Address
	planned  resourceIndex
	// ancestries remembers which of those that data sources await have a change.
	ancestries map[*config.Ancestry]bool
	// open holds the instances of terraform_data that another provider may replace.
	open      map[config.Address]bool
	undefined []undefined
	// creations holds the objects that the first surveyed changes create.
	creations map[creation]bool
	surveyed  int
}

// Plan refreshes the state and plans stack against it. It leaves the world as it is, once
// the other writers have had the time that lies between an apply and a plan.
func (w *World) Plan(ctx context.Context, stack *Stack) *Plan {
	for _, c := range w.clusters {
		c.Wait(ctx)
	}
	p := &planner{
		Plan: &Plan{
			Stack:     stack,
			run:       w.applies,
			byAddress: make(map[config.Address]*Change, len(w.state)),
			data:      map[config.Address]*value.Value{},
		},
		world:   w,
		backlog: backlog{ctx: ctx},
		open:    map[config.Address]bool{},
	}
	if p.move(); p.Failed() {
		return p.Plan
	}
	h := &host{plan: p.Plan, backlog: &p.backlog, managed: p.planManaged, data: p.planData}
	p.absorb(stack.Program.Walk(ctx, h, eval.Pass{Planning: true, Run: w.applies, Memory: &w.evaluated}))
	p.noteInterruption(ctx)
	if p.refuseUndefined(); !p.Failed() {
		p.assumeInstalled()
		p.warnOfNewClusters()
		p.planOrphans(ctx)
		p.inheritCreateBeforeDestroy()
		p.refuseCycle()
	}
	return p.Plan
}

func (p *planner) planManaged(inst *eval.Instance, managed resource.Managed) conclusion {
	p.world.progress("planning", p.visited)
	p.visited++
	_, staged := managed.(resource.Staged)
	// Triggers look at other changes, an import at the cluster, and a stand-in bears on how every object is read.
	alone := staged && len(inst.Lifecycle.Triggers) == 0 && inst.ImportID == "" && !inst.Config.Contains(value.StandIn)
	if !alone {
		p.backlog.clear()
	}
	prior := p.unclaimed[inst.Address]
	delete(p.unclaimed, inst.Address)
	repeated := prior.repeatedBy(inst, p.Stack)
	change := p.newChange(inst.Address, inst, managed, prior)
	change.Instance = inst
	if repeated {
		change.creation = prior.creation
	}
	var problems []resource.Error
	valid := func() bool {
		if !repeated && !p.replays() {
			problems = check.Config(managed.Schema(), inst.Config)
		}
		return len(problems) == 0
	}
	var err error
	if alone {
		refresh := p.refresh(change, prior.record)
		p.backlog.aside(func() {
			if valid() {
				err = p.decide(change, prior.record, refresh)
				change.prepareRequest()
			}
		})
	} else if valid() {
		if err = p.checkTriggers(inst); err == nil {
			err = p.decide(change, prior.record, p.refresh(change, prior.record))
		}
	}
	return func() *value.Value {
		if len(problems) > 0 {
			p.failAll(inst, problems)
			return nil
		}
		return p.conclude(change, err)
	}
}

// prepareRequest builds and decodes the request of a creation, while a core is free. If that fails, so will the apply.
func (c *Change) prepareRequest() {
	if c.Action == plan.Create && !c.Instance.Config.HasPending() {
		if request, err := c.Type.Request(c.Session, resource.ApplyInput{Planned: c.After, Config: c.Instance.Config}, nil); err == nil {
			c.request = request.Object
			c.Cluster.DecodeAhead(c.request)
		}
	}
}

// conclude adds a change to the plan, unless deciding on it has failed.
func (p *planner) conclude(change *Change, err error) *value.Value {
	inst := change.Instance
	if change.noteFound(); err != nil && !p.tolerate(change, err) {
		p.fail(inst, err)
		return nil
	}
	p.add(change)
	p.unsettled = p.unsettled || inst.Config.HasPending() || change.Action != plan.NoOp && p.changingDependency(inst) != ""
	return change.After
}

// changingDependency returns a resource that inst depends on and the plan changes, or "".
func (p *planner) changingDependency(inst *eval.Instance) string {
	for _, on := range inst.DependsOn {
		if p.resources().changing[on] {
			return on
		}
	}
	return ""
}

func (r *Report) validate(inst *eval.Instance, block *schema.Block) bool {
	problems := check.Config(block, inst.Config)
	r.failAll(inst, problems)
	return len(problems) == 0
}

func (r *Report) failAll(inst *eval.Instance, problems []resource.Error) {
	for _, problem := range problems {
		r.fail(inst, &problem)
	}
}

func (p *planner) newChange(address config.Address, inst *eval.Instance, managed resource.Managed, prior moved) *Change {
	change := &Change{Address: address, Type: managed, Session: p.world.session(inst), Cluster: p.world.cluster(inst)}
	if prior.record != nil {
		change.Former, change.serial, change.dependedOn = prior.former, prior.serial, prior.dependsOn
		change.Edited = prior.former != nil && prior.former.program != p.Stack.Program
		if prior.from != address {
			change.Previous = &prior.from
		}
	}
	return change
}

// decide fills in the action of a configured instance.
func (p *planner) decide(change *Change, prior *record, refresh resource.Rest) error {
	inst := change.Instance
	before, err := refresh()
	if err != nil {
		return err
	}
	triggered := before != nil && p.triggered(change)
	tainted := before != nil && prior != nil && prior.resumed != nil && prior.resumed.Tainted
	if change.Change, err = change.plan(before, triggered || tainted); err != nil {
		return err
	}
	change.concealText(inst.Config)
	switch {
	case !change.Replaces():
		return nil
	case inst.Lifecycle.Forget:
		return &resource.UnpredictedError{Reason: "It must be replaced, and has destroy = false. The old object is then forgotten, " +
			"which is not simulated. Creating the new one fails unless it has another name."}
	case inst.Lifecycle.PreventDestroy:
		return &resource.Error{
			Summary: "Instance cannot be destroyed",
			Detail: fmt.Sprintf("Resource %s has lifecycle.prevent_destroy set, but the plan calls for it to be replaced. "+
				"Undo the change that forces this, or remove prevent_destroy.", inst.Address),
			Attribute: firstPath(change.Replace),
		}
	case tainted:
		change.Reason, change.Replace = plan.Tainted, nil
	case triggered:
		change.Reason = plan.Triggered
	default:
		change.Reason = plan.CannotUpdate
	}
	return nil
}

func (c *Change) plan(before *value.Value, forceReplace bool) (plan.Change, error) {
	life := c.Instance.Lifecycle
	var applied *value.Value
	if c.Former != nil {
		applied = c.Former.Config
	} else if c.Recorded != nil {
		applied = c.Instance.Config // more is hidden here than Terraform marks, so the state's marks are no measure
	}
	planned, err := plan.Resource(c.Type.Schema(), before, c.Instance.Config, plan.Lifecycle{
		IgnoreChanges:       life.IgnoreChanges,
		IgnoreAll:           life.IgnoreAll,
		CreateBeforeDestroy: life.CreateBeforeDestroy,
		ForceReplace:        forceReplace,
		Applied:             applied,
	}, func(prior, config *value.Value) (*value.Value, []value.Path, error) {
		return c.Type.Plan(c.Session, prior, config)
	})
	// What is sensitive now was sensitive before, whatever the old configuration said.
	planned.Before = inherit(planned.Before, c.Instance.Config, value.Sensitive)
	planned.After = markSensitiveFields(c.Type.Schema(), inherit(planned.After, c.Instance.Config, carried))
	return planned, err
}

// tolerate keeps an instance that cannot be planned in the result, for the sake of its manifest.
func (p *planner) tolerate(change *Change, err error) bool {
	inst := change.Instance
	switch entry, ok := asUnpredicted(inst, err); {
	case ok:
		p.UnpredictedLive = append(p.UnpredictedLive, entry)
		p.noteUndefined(inst, err)
	case p.replays():
		p.UnpredictedLive = append(p.UnpredictedLive, eval.Unpredicted{Address: inst.Address.String(), Reason: err.Error()})
	case p.world.setting.Lenient:
		p.Failures = append(p.Failures, Failure{Address: inst.Address, Instance: inst, Err: err, Tolerated: true})
	default:
		return false
	}
	change.Unpredicted = true
	change.Change = plan.Change{Config: inst.Config, After: withUnknowns(change.Type.Schema(), inst, true)}
	return true
}

func firstPath(paths []value.Path) value.Path {
	if len(paths) == 0 {
		return nil
	}
	return paths[0]
}
