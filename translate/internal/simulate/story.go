package simulate

import (
	"context"
	"sync"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/parallel"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Round is a plan and, if it could be made, its apply.
type Round struct {
	*Plan
	// Applied is nil if the plan failed.
	Applied *Report
}

// Failed reports whether the plan or the apply failed. A round that was not needed, and is nil, has not.
func (r *Round) Failed() bool { return r != nil && (r.Applied == nil || r.Applied.Failed()) }

// Run plans stack and applies the plan.
func (w *World) Run(ctx context.Context, stack *Stack) Round {
	round := Round{Plan: w.Plan(ctx, stack)}
	if !round.Plan.Failed() {
		round.Applied = w.Apply(ctx, round.Plan)
	}
	return round
}

// Story is what happens when one stack is applied and then another, or the
// same one again. A real state may take the place of the first apply. It ends at the first step that fails.
type Story struct {
	// Setting reports no progress, so that it serves for further stories.
	Setting        Setting
	Prior, Current *Stack
	World          *World
	// First applies the prior stack to an empty world. It is nil if the story resumes from a real state.
	First *Round
	// Shown plans and applies the current stack. Its Plan is nil if First failed.
	Shown Round
	// Next is what is planned once Shown is applied. It is nil if Shown failed, or changes nothing.
	Next *Plan

	// Baseline is what the prior stack would plan in place of Shown, on the prior
	// server. Where the stacks and the servers are the same, it is Shown's plan.
	Baseline *Plan
	// ServerAlone is what the prior stack plans on the upgraded server. It is nil unless the provider is upgraded too.
	ServerAlone *Plan
	// Fresh applies the current stack to an empty world. Its Plan is nil unless
	// the configuration was edited, or a story that has resumed has needed it for [Story.Anew].
	Fresh Round
	// settling is what is planned after Fresh, in a story that has resumed. It may be nil.
	settling *Plan
	// afresh makes both, once.
	afresh func()
}

// Failed reports whether the story ends before there is a plan to show.
func (s *Story) Failed() bool { return s.First.Failed() || s.Shown.Plan.Failed() }

// Unpredicted counts what the shown plan leaves open.
func (s *Story) Unpredicted() int {
	return len(s.Shown.Unpredicted) + len(s.Shown.UnpredictedLive) + len(s.Shown.Applied.UnpredictedLive)
}

// Created returns the object that an instance of the current configuration has
// after a first apply, or nil. The story must not have failed.
func (s *Story) Created(address config.Address) kube.Object {
	if !s.Edited() && !s.Resumed() {
		if change := s.Shown.Change(address); change != nil {
			return change.Found.Object
		}
	} else if change := s.Anew(address); change != nil {
		return change.Current().Object
	}
	return nil
}

// Anew returns an instance's change in Fresh, or nil. It is nil too unless the story is of an edit, or has resumed.
func (s *Story) Anew(address config.Address) *Change {
	if !s.Edited() && !s.Resumed() {
		return nil
	}
	s.afresh()
	return s.Fresh.Change(address)
}

// Settled returns what is planned for an instance right after a first apply of the current stack:
// the change that comes with no edit. Only a story that has resumed knows. It may be nil.
func (s *Story) Settled(address config.Address) *Change {
	if fresh := s.Anew(address); s.settling == nil || fresh == nil || fresh.Applied.State == nil {
		return nil
	}
	return s.settling.Change(address)
}

// FirstCreated returns an instance of the prior configuration, and the planned state that created it, or nil.
func (s *Story) FirstCreated(address config.Address) (*Change, *value.Value) {
	if !s.Resumed() {
		if first := s.First.Change(address); first != nil && first.Applied.Final != nil {
			return first, first.Applied.Final.Planned
		}
	} else if first := s.Baseline.Change(address); first != nil {
		if creation, err := first.Creation(); err == nil {
			return first, creation.Planned
		}
	}
	return nil, nil
}

// Resumed reports whether the story starts from a real state.
func (s *Story) Resumed() bool { return s.First == nil }

// Edited reports whether the configuration differs from the prior one.
func (s *Story) Edited() bool { return s.Prior.Program != s.Current.Program }

// RunStory runs the story of current after prior.
func RunStory(ctx context.Context, setting Setting, prior, current *Stack) *Story {
	s := &Story{Setting: setting, Prior: prior, Current: current, World: NewWorld(setting.BeforeUpgrade())}
	s.Setting.Progress = nil
	resumed := s.World.resume(ctx, prior, current)
	tasks := []func(){func() { s.tell(ctx, resumed) }}
	if s.afresh = sync.OnceFunc(func() { s.tellAfresh(ctx, resumed) }); s.Edited() {
		tasks = append(tasks, s.afresh)
	}
	if parallel.Do(tasks...); s.Edited() && !s.Failed() {
		s.shareCreations()
	}
	return s
}

// shareCreations spares the shown changes the work of [Change.Creation], where Fresh has done just that.
func (s *Story) shareCreations() {
	for _, change := range s.Shown.Changes {
		if fresh := s.Fresh.Change(change.Address); fresh != nil && change.Detached() && change.Instance != nil && change.creation == nil {
			if created := fresh.created(); created != nil && created.Config == change.Instance.Config && fresh.Session.Settings == change.Session.Settings {
				change.creation = created
			}
		}
	}
}

func (s *Story) tellAfresh(ctx context.Context, resumed bool) {
	setting := s.Setting
	// An object that was imported, or whose creation would be refused today, says nothing of the others.
	setting.Lenient = setting.Lenient || resumed
	world := NewWorld(setting)
	world.hypothetical = true
	if s.Fresh = world.Run(ctx, s.Current); resumed && !s.Fresh.Failed() {
		s.settling = world.Plan(ctx, s.Current)
	}
}

func (s *Story) tell(ctx context.Context, resumed bool) {
	prior, current := s.Prior, s.Current
	if !resumed {
		if s.First = new(s.World.Run(ctx, prior)); s.First.Failed() {
			return
		}
	}
	if *prior != *current || s.ServerUpgraded() {
		s.Baseline = s.World.Plan(ctx, prior)
	}
	if resumed && s.Edited() {
		s.World.attribute(s.Baseline)
	}
	if s.ServerUpgraded() {
		s.upgradeServer(ctx)
	}
	s.Shown = s.World.Run(ctx, current)
	if s.Baseline == nil {
		s.Baseline = s.Shown.Plan
	}
	if !s.Shown.Failed() && s.Shown.HasChanges() {
		s.Next = s.World.Plan(ctx, current)
	}
}
