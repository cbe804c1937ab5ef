package fix

import (
	"context"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/finding"
	"github.com/tfkube/tfkube/translate/internal/parallel"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/syntax"
	"github.com/tfkube/tfkube/translate/internal/version"
)

const (
	// provenAlone is the number of fixes up to which each is simulated by itself.
	// More are simulated together, and split only if that fails.
	provenAlone = 4
	// maxTrials bounds the edited configurations that one case may simulate.
	maxTrials = 48
)

// prover puts candidate fixes to the test.
type prover struct {
	ctx context.Context
	Case
	index  *syntax.Index
	groups []*group
	// known holds what is wrong before any fix.
	known  symptoms
	trials int
	// releases caches what is wrong on each release, with no upgrade.
	releases map[version.Version]*outcome
	// upgradedAnew caches a first apply with the release that is upgraded to.
	upgradedAnew *simulate.Story
}

func newProver(ctx context.Context, c Case) *prover {
	return &prover{
		ctx: ctx, Case: c, index: syntax.NewIndex(c.Current.Program), groups: groupByCause(c.Problems),
		known: symptomsOf(slices.Concat(c.Problems, c.Waived)), releases: map[version.Version]*outcome{},
	}
}

// candidate is a fix that awaits proof.
type candidate struct {
	*group
	proposed *Fix
}

// proveEdits gives each group the fix that its cure proposes, if the fix holds.
func (p *prover) proveEdits(groups []*group, cures []cure) {
	var candidates []candidate
	for _, g := range groups {
		if i := slices.IndexFunc(cures, func(c cure) bool { return slices.Contains(c.rules, g.rule) }); i >= 0 {
			if proposed := p.propose(cures[i], g); proposed != nil {
				candidates = append(candidates, candidate{g, proposed})
			}
		}
	}
	if len(candidates) > provenAlone {
		p.proveTogether(candidates)
		return
	}
	for i := range candidates {
		if candidates[i].fix == nil {
			p.proveTogether(candidates[i : i+1])
		}
	}
}

func (p *prover) propose(c cure, g *group) *Fix {
	e := &editor{Index: p.index, installed: p.Current.Config.Installed, edits: Edits{}}
	fix := &Fix{altersObjects: c.altersObjects}
	for _, problem := range slices.Backward(g.problems) {
		if len(problem.Trails) > 0 {
			fix.Description = c.propose(e, problem)
		}
	}
	if fix.Edits = e.result(); fix.Edits == nil {
		return nil
	}
	return fix
}

func (p *prover) proveTogether(candidates []candidate) {
	if p.trials >= maxTrials || p.ctx.Err() != nil {
		return
	}
	after := p.try(candidates)
	if half := len(candidates) / 2; after == nil && half > 0 {
		p.proveTogether(candidates[:half])
		p.proveTogether(candidates[half:])
	}
	if after == nil {
		return
	}
	for _, c := range candidates {
		c.fix = c.proposed
	}
	if len(candidates) == 1 && !p.Failed() {
		// What follows from one problem goes with it.
		for _, g := range unfixed(p.groups) {
			if !after.shows(g) {
				g.fix = candidates[0].proposed
			}
		}
	}
}

// try simulates the configuration with the candidates' edits. It returns nil unless they hold.
func (p *prover) try(candidates []candidate) *outcome {
	edits, mayAlter := Edits{}, map[config.Address]bool{}
	var groups []*group
	for _, c := range candidates {
		if !edits.Merge(c.proposed.Edits) {
			return nil
		}
		groups = append(groups, c.group)
		for _, problem := range c.problems {
			if c.proposed.altersObjects {
				mayAlter[problem.Address] = true
				for _, rival := range problem.Rivals() {
					mayAlter[rival.Address] = true
				}
			}
		}
	}
	p.trials++
	edited := p.Reload(edits.Apply(p.index.Source))
	if edited == nil {
		return nil
	}
	var after *outcome
	if p.Edited() || p.Upgraded() {
		after = p.simulate(p.Prior, edited)
	} else {
		// With no prior given, the fix must serve those who have yet to apply, and those who have.
		var safe bool
		parallel.Do(
			func() { after = p.simulate(edited, edited) },
			func() { safe = p.First.Failed() || p.leavesAlone(edited) || p.harmless(p.simulate(p.Prior, edited)) },
		)
		if !safe {
			return nil
		}
	}
	if !p.cures(after, groups) || !p.keepsObjects(after.story, mayAlter) {
		return nil
	}
	return after
}

// outcome is a simulated story and what is wrong in it.
type outcome struct {
	story    *simulate.Story
	problems []finding.Finding
	symptoms symptoms
}

func (p *prover) simulate(prior, current *simulate.Stack) *outcome {
	story := simulate.Tell(p.ctx, p.Setting, prior, current)
	problems := finding.Find(story, false)
	return &outcome{story, problems, symptomsOf(problems)}
}

func (o *outcome) shows(g *group) bool {
	return slices.ContainsFunc(g.problems, o.symptoms.hasAny)
}

// cures reports whether the groups' problems are gone, and none is new.
func (p *prover) cures(o *outcome, groups []*group) bool {
	if slices.ContainsFunc(groups, o.shows) || p.ctx.Err() != nil {
		return false
	}
	if !p.Failed() {
		return !o.story.Failed() && o.story.Unpredicted() <= p.Unpredicted() &&
			!slices.ContainsFunc(o.problems, func(f finding.Finding) bool { return !p.known.hasAll(f) })
	}
	// An error hid all that comes after it, so only a new error at the same instance tells against the fix.
	fixed := map[config.Address]bool{{}: true}
	for _, g := range groups {
		for _, problem := range g.problems {
			fixed[problem.Address] = true
		}
	}
	return !slices.ContainsFunc(o.problems, func(f finding.Finding) bool { return fixed[f.Address] && !p.known.hasAll(f) })
}

// leavesAlone reports whether the edited configuration plans nothing for the objects as they are.
// That is so for most fixes, and is much quicker to learn than a whole story.
func (p *prover) leavesAlone(edited *simulate.Stack) bool {
	if p.Failed() || p.Shown.Failed() {
		return false
	}
	planned := p.World.Plan(p.ctx, edited)
	return !planned.Failed() && !planned.HasChanges()
}

// harmless reports whether moving to a fix has no effect that the original did not have.
// What was planned on every apply may be planned one last time.
func (p *prover) harmless(move *outcome) bool {
	return !move.story.Failed() && !slices.ContainsFunc(move.problems, func(f finding.Finding) bool {
		if p.known.hasAll(f) {
			return false
		}
		before := p.Shown.Change(f.Address)
		switch {
		case before == nil || f.Kind != finding.ForcedReplacement && f.Kind != finding.UpgradeChange && f.Kind != finding.OneTimeDiff:
			return true
		case f.Change.Replaces():
			return !before.Replaces()
		}
		return !p.known.concern(f)
	})
}
