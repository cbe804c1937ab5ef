package simulate

import (
	"cmp"
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// applier is one run of `terraform apply`.
type applier struct {
	Report
	world *World
	plan  *Plan
	// before is the state that the plan was made from.
	before map[config.Address]*record
	// failed holds the static addresses of the resources that failed or were skipped.
	failed map[string]bool
	waits  waits
	// groundwork holds the changes that others may need first.
	groundwork map[groundwork][]*Change
	done       int
	backlog    backlog
	// awaited holds resources that have no instance in the backlog.
	awaited []string
}

// Apply carries out a plan that was just made for this world, and records the
// outcome in the [Applied] of each change. As in Terraform, a failure stops only what depends on it.
func (w *World) Apply(ctx context.Context, p *Plan) *Report {
	a := &applier{world: w, plan: p, before: w.state, failed: map[string]bool{}, backlog: backlog{ctx: ctx}}
	w.state = make(map[config.Address]*record, len(p.Changes))

	first, last := p.deletions()
	a.destroy(ctx, first)
	a.announce()
	a.findGroundwork()
	if p.unsettled {
		h := &host{plan: p, backlog: &a.backlog, managed: a.revisitManaged, data: a.revisitData}
		outcome := p.Stack.Program.Walk(ctx, h, eval.Pass{Run: w.applies, Memory: &w.evaluated})
		if a.Failed() {
			// What the walk could not know is the doing of the failure.
			outcome = eval.Outcome{Secrets: outcome.Secrets}
		}
		if a.absorb(outcome); !a.Failed() {
			a.replay(ctx) // a count or for_each may have changed, but the plan decides the instances
		}
	} else {
		// Evaluating again would give the same values.
		a.replay(ctx)
	}
	a.endWaits()
	a.destroy(ctx, last)
	a.presumeUnpredicted()
	for _, c := range w.clusters {
		c.Settle()
	}
	w.applies++
	return &a.Report
}

// replay applies the changes that no walk has come to, as they were planned.
func (a *applier) replay(ctx context.Context) {
	for _, change := range a.plan.steps {
		switch {
		case ctx.Err() != nil:
		case change.Instance == nil || change.Applied.revisited:
		case change.Instance.Config.HasPending():
			a.backlog.then(func() {
				a.refuse(change, &resource.UnpredictedError{Reason: "Its count or for_each changes during the apply."})
			})
		default:
			conclude := a.apply(change, change.Change)
			a.backlog.then(func() { conclude() })
		}
	}
	a.backlog.clear()
	a.noteInterruption(ctx)
}

// destroy deletes the old objects of changes, except where what was to come first has failed.
func (a *applier) destroy(ctx context.Context, changes []*Change) {
	for _, change := range changes {
		if ctx.Err() != nil {
			return // whoever asked finds that out too
		}
		if change.Action == plan.CreateDelete && change.Applied.State == nil || change.Action == plan.Delete && change.createsFirst && a.Failed() {
			continue
		}
		// An object is gone already if its namespace or its owner went first.
		if err := change.Type.Delete(change.Session, change.Before); err != nil && !apierrors.IsNotFound(err) {
			a.refuse(change, err)
		}
	}
}

// revisitManaged applies a change with the configuration as it is now.
func (a *applier) revisitManaged(inst *eval.Instance, managed resource.Managed) conclusion {
	change := a.plan.Change(inst.Address)
	if change == nil {
		return concluded(nil)
	}
	change.Applied.revisited = true
	planned := change.Instance.Config
	same := !planned.HasPending() && value.Equal(planned, inst.Config)
	if same || planned.HasPending() || change.Action != plan.NoOp {
		change.Instance = inst
	}
	switch {
	case change.Unpredicted && !same:
		return concluded(withUnknowns(managed.Schema(), inst, true))
	case same || change.Action == plan.NoOp || a.blocked(inst):
		return a.apply(change, change.Change)
	}
	final, err := change.finalPlan(planned)
	if err != nil {
		return a.refusal(change, err)
	}
	return a.apply(change, final)
}

func (a *applier) revisitData(inst *eval.Instance, source resource.Data) *value.Value {
	if state, read := a.plan.data[inst.Address]; read {
		return state
	}
	if a.blocked(inst) || !a.validate(inst, source.Schema()) { // its arguments were not known to the plan
		return nil
	}
	return a.world.read(inst, source, &a.Report)
}

// blocked reports whether something that inst depends on has failed.
func (a *applier) blocked(inst *eval.Instance) bool {
	if len(inst.DependsOn) > 0 && !slices.Equal(inst.DependsOn, a.awaited) {
		a.backlog.clear()
		a.awaited = inst.DependsOn
	}
	if len(a.failed) == 0 || !slices.ContainsFunc(inst.DependsOn, func(on string) bool { return a.failed[on] }) {
		return false
	}
	a.failed[inst.Address.Static()] = true
	return true
}

// apply writes one instance.
func (a *applier) apply(change *Change, final plan.Change) conclusion {
	if change.Applied.hastened {
		return concluded(change.Applied.State)
	}
	a.done++
	a.world.progress("applying", a.done)
	switch {
	case change.Unpredicted:
		// It stays in the state, or the next plan would create it.
		if kept := a.before[*cmp.Or(change.Previous, &change.Address)]; kept != nil {
			a.world.state[change.Address] = kept
		}
		return concluded(change.After)
	case a.blocked(change.Instance):
		return concluded(nil)
	}

	a.layGroundwork(change, final.After)
	a.waits.follow(change)
	change.Applied.Final = &resource.ApplyInput{Planned: final.After, Config: change.Instance.Config}
	if change.Action == plan.NoOp || change.Action == plan.Update {
		change.Applied.Final.Prior, change.Applied.guess = change.Before, change.guess
	} else if change.Applied.Final.Sent = (&resource.Request{}); final.After == change.After {
		change.Applied.Final.Sent.Object = change.request
	}
	if change.request = nil; final.Action == plan.NoOp {
		return concluded(a.record(change, final.After))
	}
	rest, err := a.waits.write(change)
	if err != nil {
		return a.refusal(change, err)
	}
	var state *value.Value
	settler := change.settler()
	a.backlog.aside(func() {
		if state, err = rest(); err == nil {
			state = settler.settle(state, change.Instance.Config)
		}
	})
	return func() *value.Value {
		if err != nil {
			return a.refuse(change, err)
		}
		a.world.secrets.with(change.Instance.Config.SensitiveTexts())
		a.world.writes++
		change.Applied.serial = a.world.writes
		return a.record(change, state)
	}
}

// record puts an instance's new state, which may be nil, in the world's.
func (a *applier) record(change *Change, state *value.Value) *value.Value {
	if change.Applied.State = state; state != nil {
		a.world.state[change.Address] = a.plan.newRecord(change)
	}
	return state
}

func (a *applier) refusal(change *Change, err error) conclusion {
	return func() *value.Value { return a.refuse(change, err) }
}

// refuse records that a change failed, and returns what references to it see.
func (a *applier) refuse(change *Change, err error) *value.Value {
	inst := change.Instance
	if inst == nil {
		a.Failures = append(a.Failures, Failure{Address: change.Address, Err: err, Change: change})
		return nil
	}
	if hasStandInBlock(change.Type.Schema(), inst.Config) && (apierrors.IsInvalid(err) || apierrors.IsForbidden(err)) {
		err = &resource.UnpredictedError{Reason: "Some of its blocks are not known. Without them, the server would refuse it: " + err.Error()}
	}
	if entry, ok := asUnpredicted(inst, err); ok {
		if cause, ok := errors.AsType[*resource.UndefinedKindError](err); ok {
			if installer := a.plan.Surroundings.Installer(inst.Address); installer != "" {
				entry.Reason = a.assumeDefined(undefined{instance: inst, UndefinedKindError: cause}, installer)
			}
		}
		change.Unpredicted = true
		a.world.state[change.Address] = a.plan.newRecord(change)
		a.world.state[change.Address].unpredicted = err
		a.UnpredictedLive = append(a.UnpredictedLive, entry)
		return withUnknowns(change.Type.Schema(), inst, true)
	}
	lenient := a.world.setting.Lenient
	a.Failures = append(a.Failures, Failure{Address: change.Address, Instance: inst, Err: err, Change: change, Tolerated: lenient})
	if lenient {
		return change.After
	}
	a.failed[change.Address.Static()] = true
	return nil
}
