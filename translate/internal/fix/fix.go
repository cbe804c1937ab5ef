// Package fix finds cures for findings, and proves them.
//
// A remedy proposes edits from a finding's trails. The edited configuration is
// then simulated like any other, and the edits count as a fix only if the
// finding is gone, no other has come, and no object has lost anything. Where no
// edit helps, a later provider release is put to the same test.
package fix

import (
	"context"

	"github.com/tfkube/tfkube/translate/internal/finding"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// Fix is a change to the configuration, or else another provider release.
type Fix struct {
	Description string
	Edits       Edits
	Release     version.Version

	// altersObjects is set if the edits are meant to change what the cluster stores.
	altersObjects bool
}

// Case is a story with something wrong in it.
type Case struct {
	*simulate.Story
	// Problems are the story's findings or, if it ends early, its errors.
	Problems []finding.Finding
	// Waived are the findings that the user has accepted. They get no fix.
	Waived []finding.Finding
	// Reload reads the current configuration with the contents of some files
	// replaced. It returns nil if the result is not valid.
	Reload func(files map[string][]byte) *simulate.Stack
}

// Find returns a proven fix, or nil, for each of the case's problems. Problems
// with one cause share one fix.
func Find(ctx context.Context, c Case) []*Fix {
	p := newProver(ctx, c)
	p.proveEdits(p.groups, cures)
	for _, g := range unfixed(p.groups) {
		g.fix = p.proveRelease(g)
	}
	p.proveEdits(unfixed(p.groups), lastResorts)
	return fixesOf(p.groups, len(c.Problems))
}

// Combine makes as many of the fixes that [Find] returned as hold together. It
// returns the new contents of the edited files, and the fixes that were made.
func Combine(ctx context.Context, c Case, fixes []*Fix) (files map[string][]byte, made []*Fix) {
	p := newProver(ctx, c)
	var chosen []candidate
	edits := Edits{}
	for _, g := range p.groups {
		if proven := fixes[g.indexes[0]]; proven != nil && proven.Edits != nil && edits.Merge(proven.Edits) {
			chosen = append(chosen, candidate{g, proven})
		}
	}
	for len(chosen) > 1 && p.try(chosen) == nil {
		chosen = chosen[:len(chosen)/2]
	}
	edits = Edits{}
	for _, c := range chosen {
		c.fix = c.proposed
		edits.Merge(c.fix.Edits)
	}
	return edits.Apply(p.index.Source), fixesOf(p.groups, len(c.Problems))
}
