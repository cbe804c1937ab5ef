package fix

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/finding"
)

// group is the problems that have one rule and one place in the source: the
// instances of a block, or the kinds of finding that one cause leads to.
type group struct {
	rule     string
	problems []finding.Finding
	indexes  []int
	fix      *Fix
}

func groupByCause(problems []finding.Finding) (groups []*group) {
	type cause struct {
		rule string
		at   hcl.Range
	}
	byCause := map[cause]*group{}
	for i, problem := range problems {
		key := cause{rule: problem.Rule}
		if problem.Range != nil {
			key.at = *problem.Range
		}
		g := byCause[key]
		if g == nil {
			g = &group{rule: problem.Rule}
			byCause[key], groups = g, append(groups, g)
		}
		g.problems, g.indexes = append(g.problems, problem), append(g.indexes, i)
	}
	return groups
}

func unfixed(groups []*group) []*group {
	return slices.DeleteFunc(slices.Clone(groups), func(g *group) bool { return g.fix != nil })
}

// fixesOf returns the fix of each problem, in their first order.
func fixesOf(groups []*group, problems int) []*Fix {
	fixes := make([]*Fix, problems)
	for _, g := range groups {
		for _, i := range g.indexes {
			fixes[i] = g.fix
		}
	}
	return fixes
}
