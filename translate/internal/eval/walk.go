package eval

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/config/budget"
	"github.com/tfkube/tfkube/translate/internal/config/funcs"
	"github.com/tfkube/tfkube/translate/internal/config/mark"
	"github.com/tfkube/tfkube/translate/internal/schema"
)

// The work, in the budget's units, that a walk does itself.
const (
	cellCost     = 12
	instanceCost = 20
	blockCost    = 8
)

// A frame is one instance of a module.
type frame struct {
	parent  *frame
	address string
	index   int // among the frames of its site
	// scope holds the values of the module's objects by their keys.
	scope *hcl.EvalContext
	// caller is where the arguments of its call are evaluated.
	caller *hcl.EvalContext

	calls     map[*config.ModuleCall]opened
	providers map[*config.ProviderBlock]providerConfig
}

// opened is the instances of a module call.
type opened struct {
	expansion
	frames []*frame
}

// A cell is what evaluating one node in one frame gives.
type cell struct {
	value     cty.Value
	expansion expansion
	instances []*Instance
	arguments []dataArguments // of each instance, if it is a terraform_data that is referred to
	provider  providerConfig
	imports   []adoption
	protected bool // by a prevent_destroy that is no constant
	remarks
}

// remarks are a cell's part of the [Outcome].
type remarks struct {
	config.Report
	unpredicted []Unpredicted
	assumptions []string
	secrets     []string
}

// A result is a node's part in a walk.
type result struct {
	cells  []cell // one for each frame of the node's site
	schema *schema.Block
	// compiled is set if the cells depend on no more of any schema than it has.
	compiled *compilation
	// changed is set if the values may differ from those of the remembered walk.
	changed bool
	// pending is set if the values may hold something that is known after apply.
	pending bool
	// overmarked is set if the values may hide more than Terraform takes to be sensitive.
	overmarked bool
	failed     bool
}

// memory holds the results of a walk by node. A later walk evaluates a node
// again only if something that it uses has changed.
type memory []result

// walker is one call of [Program.Walk].
type walker struct {
	*Program
	config.Report
	host     Host
	pass     Pass
	budget   *budget.Budget
	builtIns *hcl.EvalContext
	types    typeCache

	results, remembered memory
	frames              map[*config.Site][]*frame
	imports             map[config.Address]adoption
	instances           int
	forOrphans
	// unknownScopes are where idle blocks are checked.
	unknownScopes map[*config.Site]*hcl.EvalContext

	outcome Outcome
	added   map[message]bool
}

// forOrphans is what a walk finds out that bears on the instances which are no longer configured.
type forOrphans struct {
	// protected holds the resources whose prevent_destroy is true, and no constant.
	protected map[config.Address]bool
	// providerKeys holds the keys, in brackets, of each provider block that has for_each.
	providerKeys map[string]map[string]bool
}

// A message identifies a diagnostic, so that the instances of a block make it once.
type message struct {
	summary, detail string
	at              hcl.Range
}

// Walk evaluates the configuration, and has host visit each instance of a
// kubernetes resource, data source or terraform_data after all that it depends on. What
// depends on an error is skipped. Walks share their instances, which must not be changed.
func (p *Program) Walk(ctx context.Context, host Host, pass Pass) Outcome {
	defer host.Await()
	c := p.config
	if p.broken {
		return Outcome{Diagnostics: hcl.Diagnostics{config.ErrorAt(hcl.Range{}, "Invalid configuration", "The configuration or its inputs have errors.")}}
	}
	if c.Shown != nil {
		return walkDocument(ctx, c.Shown, host)
	}
	w := &walker{
		Program: p, host: host, pass: pass, budget: budget.New(ctx, c.Limits.Work), types: typeCache{},
		results: make(memory, len(c.Nodes)), frames: map[*config.Site][]*frame{}, imports: map[config.Address]adoption{}, added: map[message]bool{},
		unknownScopes: map[*config.Site]*hcl.EvalContext{}, forOrphans: forOrphans{map[config.Address]bool{}, map[string]map[string]bool{}},
	}
	own := cmp.Or(pass.Memory, &Memory{})
	if own.program == p {
		w.remembered = own.results
	} else if latest := p.latest.Load(); latest != nil {
		w.remembered = *latest
	}
	w.outcome.Assumptions, w.outcome.Unpredicted = slices.Clone(p.assumptions), slices.Clone(p.locked)
	addUnitRemarks(c, &w.outcome)
	w.builtIns = w.newBuiltIns()
	w.newFrame(c.Root, nil, "")

	for _, n := range c.Schedule(func(r *config.Resource) int { return host.Rank(r.Address.Type) }) {
		w.step(n)
		if err := w.budget.Err(); err != nil {
			w.stop(err, n)
			break
		}
	}
	if w.Errors == 0 {
		w.checkImports()
		w.checkVacated(c.Root)
	}
	if w.Errors == 0 {
		results := w.results
		p.latest.Store(&results)
		*own = Memory{p, results}
	}
	w.outcome.Diagnostics, w.outcome.Surroundings = w.Diags, w.surroundings()
	return w.outcome
}

// stop reports a failed budget, unless an expression has done so more exactly.
func (w *walker) stop(err error, n *config.Node) {
	diag := budget.Diagnostic(err, n.Object.Declared().At)
	if !slices.ContainsFunc(w.Diags, func(d *hcl.Diagnostic) bool { return d.Summary == diag.Summary }) {
		w.Diags = append(w.Diags, diag)
	}
	w.Errors++
}

func (w *walker) newBuiltIns() *hcl.EvalContext {
	c, scope := w.config, w.budget.Context()
	env := funcs.Env{FS: c.FS, Dir: c.Dir, Planning: w.pass.Planning, Run: w.pass.Run, Budget: w.budget, Nesting: c.Limits.Nesting}
	env.Read, env.OpenTofu, env.NullContained = w.noteRead, c.OpenTofu, c.OpenTofu || c.NeedsNext
	env.Locked = func(name string) cty.Value {
		return config.StandIn(cty.String, fmt.Sprintf(`%q is locked by git-crypt (run "git-crypt unlock")`, path.Clean(name)))
	}
	if c.Fragment {
		env.Absent = func(name string) cty.Value {
			return config.StandIn(cty.DynamicPseudoType, fmt.Sprintf("%q is not among the files", path.Clean(name)))
		}
	}
	scope.Functions = funcs.Table(env)
	for name := range c.ForeignFunctions {
		scope.Functions[name] = foreignFunction(name)
	}
	for key := range c.Undeclared {
		scope.Variables[key] = config.StandIn(cty.DynamicPseudoType, key+" is not declared")
	}
	maps.Copy(scope.Variables, map[string]cty.Value{
		"path.root":           cty.StringVal("."),
		"path.cwd":            cty.StringVal(path.Join("/", c.Dir)),
		"terraform.workspace": cty.StringVal(w.workspace),
		"terraform.applying":  cty.False.Mark(mark.Ephemeral), // so it reaches no object
	})
	if c.Reusable {
		for _, key := range []string{"path.root", "path.cwd"} {
			scope.Variables[key] = config.StandIn(cty.String, key+" is that of the module's caller")
		}
	}
	return scope
}

func (w *walker) newFrame(s *config.Site, parent *frame, address string) *frame {
	f := &frame{parent: parent, address: address, index: len(w.frames[s]), scope: w.builtIns.NewChild()}
	f.scope.Variables = map[string]cty.Value{"path.module": cty.StringVal(s.Module.Dir)}
	w.frames[s] = append(w.frames[s], f)
	return f
}

// step evaluates a node in every frame of its site.
func (w *walker) step(n *config.Node) {
	now := &w.results[n.ID]
	failed := func(on *config.Node) bool { return w.results[on.ID].failed }
	if now.failed = slices.ContainsFunc(n.Uses, failed) || slices.ContainsFunc(n.After, failed); now.failed {
		return
	}
	e := evaluation{walker: w, node: n, result: now}
	e.mayPend = n.Impure && w.pass.Planning || slices.ContainsFunc(n.Uses, func(on *config.Node) bool { return w.results[on.ID].pending })
	now.overmarked = slices.ContainsFunc(n.Uses, func(on *config.Node) bool { return w.results[on.ID].overmarked })
	if _, isProvider := n.Object.(*config.ProviderBlock); isProvider && !n.Serves {
		return
	}
	if !e.prepare() {
		now.failed = true
		return
	}
	frames, errors := w.frames[n.Site], w.Errors
	var before []cell
	checked := false
	if w.remembered != nil && len(w.remembered[n.ID].cells) == len(frames) {
		then := &w.remembered[n.ID]
		if checked = then.schema == now.schema; checked || then.compiled.evaluatesLike(now.compiled) {
			before = then.cells
		}
	}
	reuse := before != nil && !w.outdated(n)
	now.cells, now.changed, now.pending = make([]cell, len(frames)), !reuse, e.mayPend
	if n.IsVisited() {
		// What the host answers decides these.
		now.changed, now.pending = before == nil, false
	}

	for i, f := range frames {
		if w.budget.Spend(cellCost) != nil || w.Full() {
			break
		}
		e.frame, e.cell = f, &now.cells[i]
		if reuse {
			*e.cell = before[i]
		} else {
			e.evaluate()
		}
		if w.collect(e.cell.remarks) {
			e.publish()
		} else {
			now.failed = true
		}
	}
	e.publishAnswers()
	if n.IsVisited() && !now.changed {
		now.changed = !slices.EqualFunc(now.cells, before, func(a, b cell) bool { return identical(a.value, b.value) })
	}
	if (before == nil || !checked) && !now.failed && w.pass.Planning {
		e.validateRest()
	}
	if now.failed = now.failed || w.Errors > errors || w.Full() || w.budget.Err() != nil; !now.failed {
		w.export(n)
	}
}

func identical(a, b cty.Value) bool {
	if a == cty.NilVal || b == cty.NilVal {
		return a == cty.NilVal && b == cty.NilVal
	}
	return a.RawEquals(b)
}

// outdated reports whether what the remembered walk made of n may no longer hold.
func (w *walker) outdated(n *config.Node) bool {
	changed := func(on *config.Node) bool { return on != nil && w.results[on.ID].changed }
	return n.Impure || changed(n.Site.Opening()) || slices.ContainsFunc(n.Uses, changed)
}

// collect adds what a cell has to say to the outcome, and reports whether it has no error.
func (w *walker) collect(said remarks) bool {
	w.outcome.Unpredicted = append(w.outcome.Unpredicted, said.unpredicted...)
	w.outcome.Secrets = append(w.outcome.Secrets, said.secrets...)
	w.outcome.Assumptions = append(w.outcome.Assumptions, said.assumptions...)
	return w.addOnce(said.Diags)
}

// addOnce adds the diagnostics that are new, and reports whether none is an error.
func (w *walker) addOnce(diags hcl.Diagnostics) bool {
	for _, diag := range diags {
		key := message{summary: diag.Summary, detail: diag.Detail}
		if diag.Subject != nil {
			key.at = *diag.Subject
		}
		if !w.added[key] {
			w.added[key] = true
			w.Add(diag)
		}
	}
	return !diags.HasErrors()
}

// count pays for n more instances of resources or modules.
func (w *walker) count(n int) error {
	if limit := w.config.Limits.Instances; n > limit-w.instances {
		return w.budget.Refuse("the configuration exceeds the limit of %d instances", limit)
	}
	w.instances += n
	return w.budget.Spend(n * instanceCost)
}
