package translate

import (
	"path"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/diff"
	"github.com/tfkube/tfkube/translate/internal/fix"
	"github.com/tfkube/tfkube/translate/internal/parallel"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/version"
	"github.com/tfkube/tfkube/translate/internal/view"
)

// plan tells the story of root, and reports its errors and warnings. It returns nil if the
// input cannot be read, or if it is a real plan, which it explains instead.
func (r *run) plan(root Root) *fix.Case {
	prior, current := r.loadBoth(root)
	if !r.failed() && r.opts.Prior == nil && r.explained == nil {
		if file := current.Config.Document(); file != nil && file.Plan != nil {
			r.explain(path.Base(root.Path), file, Root{})
			return nil
		}
	}
	setting := r.setting()
	if r.failed() {
		return nil
	}
	c := &fix.Case{Story: r.tell(setting, prior, current)}
	c.Reload = func(files map[string][]byte) *simulate.Stack {
		edited, diags := r.read(root.with(files), r.inputs(r.opts.Variables))
		if diags.HasErrors() {
			return nil
		}
		return edited.On(current.Provider.Version())
	}
	if r.reportDiagnostics(nil, r.dump.Faults()); r.failed() {
		return nil // the story has taken a faulty object to be missing
	}
	r.reportStory(c.Story)
	return c
}

func (r *run) reportStory(story *simulate.Story) {
	if story.First.Failed() {
		r.reportRound(*story.First, true)
		r.reportNotes(story.World, story.First.Plan, true) // one may explain the failure
		return
	}
	r.harmless = story.Harmless(r.ctx)
	r.reportFirst(story)
	shown := story.Shown
	if r.reportStep(shown.Stack, &shown.Report, true); r.failed() {
		return
	}
	// What fails after the plan that is shown is a finding, not an error.
	r.screen.Add(shown.Applied.Secrets)
	r.reportAssumptions(shown.Applied)
	r.reportLeftOut(shown.Applied.UnpredictedLive...)
	r.reportNotes(story.World, shown.Plan, true)
	r.reportDoubts(story)
	r.warnOfWriters(story)
	r.warnOfStricterServer(story)
	r.reportStart(story)
}

// reportFirst reports on a first apply that succeeded. After an edit, its
// warnings are about files that are no longer there, and are left out.
func (r *run) reportFirst(story *simulate.Story) {
	first := story.First
	if story.Resumed() {
		return
	}
	if !story.Edited() {
		r.reportRound(*first, true)
		return
	}
	for _, step := range []*simulate.Report{&first.Report, first.Applied} {
		r.screen.Add(step.Secrets)
		r.reportUnpredicted(step.Unpredicted)
		r.reportLeftOut(step.UnpredictedLive...)
	}
}

func (r *run) addChanges(changes []*simulate.Change) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c *simulate.Change) bool { return c.Unpredicted || r.doubtful[c.Address] })
	config.SortByAddress(changes, func(c *simulate.Change) config.Address { return c.Address })
	r.result.Changes = parallel.Map(changes, 32, r.change)
}

func (r *run) change(c *simulate.Change) Change {
	out := Change{
		Address: c.Address.String(), ModuleAddress: c.Address.Module,
		Type: c.Address.Type, Name: c.Address.Name, Index: c.Address.Key,
		Actions: c.Action.Names(), Reason: string(c.Reason),
	}
	if r.ctx.Err() != nil {
		return out
	}
	if c.Previous != nil {
		out.PreviousAddress = c.Previous.String()
	}
	if c.Imported {
		out.ImportID = r.screen.Text(c.Instance.ImportID)
	}
	if c.Before != nil {
		out.Before = &State{view.State{Schema: c.Type.Schema(), Value: c.Before, ShowSensitive: r.opts.ShowSensitive}}
	}
	if c.After != nil {
		out.After = &State{view.State{Schema: c.Type.Schema(), Value: c.After, ShowSensitive: r.opts.ShowSensitive}}
	}
	for _, path := range c.Replace {
		out.ReplacePaths = append(out.ReplacePaths, pathOf(path))
	}
	if c.Action != plan.NoOp || c.Previous != nil || c.Imported {
		out.Diff = r.diffLines(c, out)
	}
	return out
}

func (r *run) diffLines(c *simulate.Change, out Change) []DiffLine {
	release, _ := version.Parse(r.result.Versions.Provider)
	lines := diff.Lines(diff.Input{
		Address: out.Address, PreviousAddress: out.PreviousAddress, Type: out.Type, Name: out.Name,
		Reason: c.Reason, ImportID: out.ImportID, Release: release,
		Schema: c.Type.Schema(), Change: c.Change, ShowSensitive: r.opts.ShowSensitive,
	})
	printed := make([]DiffLine, len(lines))
	for i, line := range lines {
		printed[i] = DiffLine{Indent: line.Indent, Symbol: line.Symbol, Text: line.Text, Note: line.Note}
		if r.opts.Provenance && line.Attribute != nil {
			printed[i].Attribute = pathOf(line.Attribute)
			if c.Instance != nil {
				printed[i].Range = rangeOf(c.Instance.SourceOf(line.Attribute))
			}
		}
	}
	return printed
}
