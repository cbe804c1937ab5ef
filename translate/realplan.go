package translate

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/finding"
	"github.com/tfkube/tfkube/translate/internal/fix"
	"github.com/tfkube/tfkube/translate/internal/opaque"
	"github.com/tfkube/tfkube/translate/internal/parallel"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/state"
	"github.com/tfkube/tfkube/translate/internal/wording"
)

// Explain says why a real plan has each of its changes to Kubernetes resources. The
// plan is what terraform show -json prints. Result.Changes holds the plan's own
// changes, each with [Change.Accounts], and what is no edit has a finding.
//
// The zero Root will do. The root that the plan was made from adds source lines
// and fixes, and Options.Cluster adds the field managers. The plan holds its own
// state, so Options.State only tells of an upgrade of the provider.
func Explain(ctx context.Context, planned File, root Root, opts Options) *Result {
	r := newRun(ctx, opts)
	file, diags := config.ReadState(config.File(planned))
	r.refuseTargets()
	switch r.reportDiagnostics(nil, diags); {
	case r.failed():
	case file.Plan == nil:
		r.report(nil, Error, "", "Not a plan", planned.Name+" is a state. Save a plan with terraform plan -out, and print that with terraform show -json.", nil)
	default:
		r.explain(planned.Name, file, root)
	}
	return r.finish()
}

// explanation is a real plan, and what has been made of it so far.
type explanation struct {
	*run
	name string
	file *state.File
	// changes holds the plan's changes to Kubernetes resources, and settled those that need no more explaining.
	changes []*state.ResourceChange
	settled map[*state.ResourceChange]bool
	// rooted is the story of the root, or nil.
	rooted *simulate.Story
}

// explain tells the story of the root, if there is one. Whatever that does not
// bring about as the plan has it is then explained from the plan alone.
func (r *run) explain(name string, file *state.File, root Root) {
	e := &explanation{run: r, name: name, file: file, settled: map[*state.ResourceChange]bool{}}
	e.changes = slices.DeleteFunc(slices.Clone(file.Plan.Changes), func(c *state.ResourceChange) bool { return !config.IsSimulated(c.Provider, c.Type) })
	r.result.Start = FromPlan
	r.explained = file
	if r.readState(); !r.failed() && root.FS != nil {
		e.withRoot(root)
	}
	if !r.failed() && (e.rooted == nil || len(e.settled) < len(e.changes)) {
		e.alone()
	}
	others := slices.DeleteFunc(slices.Clone(file.Plan.Changes), func(c *state.ResourceChange) bool {
		return config.IsSimulated(c.Provider, c.Type) || opaque.Is(c.Type) || slices.Equal(c.Actions, plan.NoOp.Names())
	})
	if len(others) > 0 {
		r.assume("", "The plan also has "+wording.Count(len(others), "change")+" to resources of other providers, which do not touch these objects.")
	}
	r.explainOpaque(file)
	if r.reportDeposed(); file.Plan.Errored {
		r.reportLeftOut(eval.Unpredicted{Address: name, Reason: "Terraform failed to finish this plan, so it lacks some changes."})
	}
	if r.dump == nil && slices.ContainsFunc(r.result.Changes, Change.isEdit) {
		r.assume("", "The state has taken in no value from a writer that is not known. Only the live objects could tell that from an edit.")
	}
	e.sort()
}

// sort puts the changes and the findings in the order of the plan.
func (e *explanation) sort() {
	place := make(map[string]int, len(e.changes))
	for i, change := range e.changes {
		place[config.AddressOf(change.Address).String()] = i
	}
	slices.SortStableFunc(e.result.Changes, func(a, b Change) int { return place[a.Address] - place[b.Address] })
	slices.SortStableFunc(e.result.Findings, func(a, b Finding) int { return place[a.Address] - place[b.Address] })
}

// aside returns a run with the same inputs, whose messages are those of a simulation and not of the plan.
func (r *run) aside() *run {
	aside := newRun(r.ctx, r.opts)
	aside.screen, aside.explained, aside.state, aside.stateRead = r.screen, r.explained, r.state, true
	return aside
}

func (e *explanation) withRoot(root Root) {
	aside := e.aside()
	c := aside.plan(root)
	if c == nil {
		e.result.Diagnostics = append(e.result.Diagnostics, aside.result.Diagnostics...)
		return
	}
	if e.result.Versions, e.dump = aside.result.Versions, aside.dump; c.Failed() {
		if at := slices.IndexFunc(aside.result.Diagnostics, func(d Diagnostic) bool { return d.Severity == Error }); at >= 0 {
			first := aside.result.Diagnostics[at]
			first.Severity, first.Summary, first.Detail = Warning, "The root cannot be planned, so the plan is explained by itself", first.Summary+". "+first.Detail
			e.result.Diagnostics = append(e.result.Diagnostics, first)
		}
		return
	}
	e.rooted, e.current = c.Story, c.Current
	for _, d := range aside.result.Diagnostics {
		if d.Range == nil && d.Address == "" { // of the versions and the inputs
			e.result.Diagnostics = append(e.result.Diagnostics, d)
		}
	}
	actual := e.actual(c.Story)
	var agreeing []*simulate.Change
	var others []string
	agrees := parallel.Map(actual, 32, func(change *simulate.Change) bool {
		return change != nil && (change.Action == plan.NoOp || c.Agrees(change))
	})
	for i, change := range actual {
		if agrees[i] {
			agreeing = append(agreeing, change)
		} else if change != nil {
			others = append(others, change.Address.String())
		}
	}
	e.settle(aside, c, agreeing)
	if len(others) > 0 {
		e.report(nil, Warning, "", "Some changes are explained without the root", fmt.Sprintf("The root does not lead to what the plan has for %s, "+
			"so no fix is offered there. It, or the cluster, may have changed since, or the value may come from another provider.", wording.List(others, 3)), nil)
	}
}

func (e *explanation) alone() {
	aside := e.aside()
	stack := &simulate.Stack{}
	var diags hcl.Diagnostics
	stack.Config, diags = config.OfPlan(e.name, e.file, config.Limits(e.opts.Limits))
	stack.Program, _ = eval.Bind(stack.Config, eval.Inputs{})
	if e.rooted != nil {
		if aside.reportDiagnostics(stack, diags); !aside.failed() {
			prior := stack.On(e.rooted.Prior.Provider.Version())
			e.replay(aside, simulate.RunStory(e.ctx, e.rooted.Setting, prior, stack.On(e.rooted.Current.Provider.Version())))
		}
	} else if aside.adopt(stack, diags, e.opts.ProviderVersion); !aside.failed() {
		prior, current := aside.pair(nil, stack)
		setting := aside.setting()
		if e.result.Versions, e.dump = aside.result.Versions, aside.dump; !aside.failed() {
			e.replay(aside, simulate.RunStory(e.ctx, setting, prior, current))
		}
	}
	e.result.Diagnostics = append(e.result.Diagnostics, aside.result.Diagnostics...)
}

func (e *explanation) replay(aside *run, story *simulate.Story) {
	if story.Failed() {
		aside.reportStory(story)
		return
	}
	e.screen.Add(story.Shown.Secrets)
	actual := slices.DeleteFunc(e.actual(story), func(change *simulate.Change) bool { return change == nil })
	open := slices.DeleteFunc(slices.Clone(actual), func(change *simulate.Change) bool { return e.settled[change.Made] })
	reasons := map[string]string{}
	for _, entry := range slices.Concat(story.Shown.Unpredicted, story.Shown.UnpredictedLive, story.Shown.Applied.UnpredictedLive) {
		reasons[entry.Address] = entry.Reason
	}
	for _, change := range open {
		if e.rooted != nil {
			change.ConcealAs(e.rooted.Shown.Change(change.Address))
		}
		// A manifest's state says what was edited. Any other edit is told from a mechanism by simulating it.
		simulated, address := story.Shown.Change(change.Address), change.Address.String()
		if change.Action == plan.Update && !change.RecordsEdits() && (simulated == nil || simulated.Unpredicted) {
			e.reportLeftOut(eval.Unpredicted{Address: address, Reason: "Whether it is planned again is not known. " + reasons[address]})
		}
	}
	story.Show(actual)
	e.settle(aside, &fix.Case{Story: story}, open)
}

// actual returns the plan's changes as a story knows them, and nil for one of a type that is not simulated.
func (e *explanation) actual(story *simulate.Story) []*simulate.Change {
	actual, errs := story.Actual(e.changes)
	for i, made := range e.changes {
		if err := errs[i]; err != nil && !e.settled[made] {
			e.settled[made] = true
			e.reportLeftOut(eval.Unpredicted{Address: config.AddressOf(made.Address).String(), Reason: err.Error()})
		}
	}
	return actual
}

// settle adds changes to the result, with the accounts and the findings that a case has for them.
func (e *explanation) settle(aside *run, c *fix.Case, changes []*simulate.Change) {
	changing := map[config.Address]bool{}
	for _, change := range changes {
		e.settled[change.Made], changing[change.Address] = true, change.Action != plan.NoOp
	}
	aside.result.Changes = parallel.Map(changes, 32, e.actualChange)
	problems := aside.account(c)
	isRooted := c.Story == e.rooted
	if !isRooted && e.rooted != nil {
		for i, problem := range problems {
			if written := e.rooted.Shown.Change(problem.Address); written != nil && written.Instance != nil {
				problems[i].Range = written.Instance.SourceOf(problem.Path)
			}
		}
		c.Current = e.rooted.Current
	}
	var beside []finding.Finding
	for _, problem := range problems {
		if changing[problem.Address] {
			c.Problems = append(c.Problems, problem)
		} else {
			beside = append(beside, problem)
		}
	}
	c.OneOfSeveral = e.opts.picksEnvironment()
	aside.waive(c)
	c.Waived = append(c.Waived, beside...) // a fix is not to blame for them
	answers := make([]fix.Answer, len(c.Problems))
	if isRooted && e.opts.Fixes && len(c.Problems) > 0 {
		answers = fix.Find(e.ctx, c).Answers()
	}
	aside.reportProblems(c, answers)
	e.result.Changes = append(e.result.Changes, aside.result.Changes...)
	e.result.Findings = append(e.result.Findings, aside.result.Findings...)
	e.result.Ignored = append(e.result.Ignored, aside.result.Ignored...)
}

func (e *explanation) actualChange(c *simulate.Change) Change {
	out := e.change(c)
	if out.PreviousAddress, out.ImportID = c.Made.Previous, c.Made.ImportID; out.PreviousAddress+out.ImportID != "" {
		out.Diff = e.diffLines(c, out)
	}
	return out
}
