package simulate

import (
	"cmp"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/parallel"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/state"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// replays reports whether the stack is the very plan that the world has resumed from.
// Terraform has made that plan, so whatever stands in its way is a gap in the simulation.
func (p *planner) replays() bool {
	file := p.world.setting.State
	return file != nil && file == p.Stack.Config.Document()
}

// Actual returns the changes of the real plan that the story has resumed from, with what the simulation
// knows of their instances. Where the provider release lacks a type, there is an error in place of the change.
func (s *Story) Actual(made []*state.ResourceChange) ([]*Change, []error) {
	changes, errs := make([]*Change, len(made)), make([]error, len(made))
	for i := range made {
		if changes[i], errs[i] = s.simulated(config.AddressOf(made[i].Address)); errs[i] == nil {
			changes[i].Made = made[i]
		}
	}
	return parallel.Map(changes, 32, s.asMade), errs
}

// simulated returns a copy of an instance's shown change, or else a blank one.
func (s *Story) simulated(address config.Address) (*Change, error) {
	if shown := s.Shown.Change(address); shown != nil {
		return new(*shown), nil
	}
	managed, err := s.Current.Provider.Managed(address.Type)
	if err != nil {
		return nil, err
	}
	inst := &eval.Instance{Address: address}
	return &Change{Address: address, Type: managed, Session: s.World.session(inst), Cluster: s.World.cluster(inst)}, nil
}

// asMade turns a change, which may be nil, into the one that Terraform has made.
func (s *Story) asMade(change *Change) *Change {
	if change == nil {
		return nil
	}
	made := change.Made
	change.Unpredicted, change.Imported, change.Previous = false, false, nil
	change.Action, change.Reason, change.Replace = actionOf(made.Actions), plan.Reason(made.Reason), slices.SortedFunc(slices.Values(made.Replace()), value.Path.Compare)

	before := readActual(s.Setting.State, change.Type, made.Before)
	after := before
	if change.Action != plan.NoOp {
		after = readActual(s.Setting.State, change.Type, made.After)
	}
	change.Before, change.After = before, after
	change.NoteSensitivity(change.Type.Schema())
	if change.ConcealAs(change); change.Instance != nil {
		change.Config = cmp.Or(change.Config, change.Instance.Config)
	}
	return change
}

// ConcealAs hides what is sensitive to another change's configuration, and the copies
// that other tools keep, although Terraform may not have marked those. The other may be nil.
func (c *Change) ConcealAs(other *Change) {
	var configured *value.Value
	if other != nil && other.Instance != nil {
		configured = other.Instance.Config
	}
	conceal := func(state *value.Value) *value.Value {
		return markCopies(inherit(state, configured, value.Sensitive))
	}
	if c.After == c.Before {
		c.Before = conceal(c.Before)
		c.After = c.Before
	} else {
		c.Before, c.After = conceal(c.Before), conceal(c.After)
	}
	c.concealText(configured)
}

func actionOf(names []string) plan.Action {
	for _, action := range []plan.Action{plan.Create, plan.Update, plan.Delete, plan.DeleteCreate, plan.CreateDelete, plan.Forget} {
		if slices.Equal(action.Names(), names) {
			return action
		}
	}
	if slices.Contains(names, "create") { // OpenTofu may forget the old object, and create another
		return plan.CreateDelete
	}
	return plan.NoOp
}

// Agrees reports whether the simulation has planned what a change of [Story.Actual] does.
func (s *Story) Agrees(actual *Change) bool {
	simulated := s.Shown.Change(actual.Address)
	switch {
	case simulated == nil || simulated.Unpredicted || simulated.Action != actual.Action:
		return false
	case actual.Replaces():
		return simulated.Reason == actual.Reason && slices.EqualFunc(simulated.Replace, actual.Replace, slices.Equal)
	case actual.Action != plan.Update:
		return true
	}
	block := actual.Type.Schema()
	paths := plan.Differences(block, actual.Before, actual.After)
	return slices.EqualFunc(paths, plan.Differences(block, simulated.Before, simulated.After), slices.Equal) &&
		!slices.ContainsFunc(paths, func(path value.Path) bool {
			same := func(a, b *value.Value) bool {
				a, b = a.At(path), b.At(path)
				return a.HasPending() && b.HasPending() || a.Len() > 0 && a.Len() == b.Len() || a.Text() == b.Text() || a.IsZero() && b.IsZero()
			}
			return !same(actual.Before, simulated.Before) || !same(actual.After, simulated.After)
		})
}

// Show puts changes of [Story.Actual] in the place of the simulated ones.
func (s *Story) Show(actual []*Change) {
	shown := *s.Shown.Plan
	shown.Changes, shown.steps, shown.byAddress = nil, nil, make(map[config.Address]*Change, len(actual))
	for _, change := range actual {
		shown.add(change)
	}
	if s.Baseline == s.Shown.Plan {
		s.Baseline = &shown
	}
	s.Shown.Plan = &shown
}

// DependsOn returns the static addresses of what the instance depends on, by its configuration or else its state.
func (c *Change) DependsOn() []string {
	if c.Instance != nil && c.Instance.DependsOn != nil {
		return c.Instance.DependsOn
	}
	return c.dependedOn
}
