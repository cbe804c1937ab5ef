package finding

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// difference is an attribute or block that a plan changes.
type difference struct {
	attribute     value.Path
	before, after *value.Value
}

// inPlace returns the planned state that the provider first came up with. For a
// replacement, the plan shows a second one, made from nothing, in which every
// computed value differs too.
func inPlace(change *simulate.Change) *value.Value {
	if !change.Replaces() {
		return change.After
	}
	planned, _, err := change.Type.Plan(change.Session, change.Before, change.Config)
	if err != nil {
		return change.After
	}
	return planned
}

// differences lists what a plan changes. Terraform pairs blocks by position, so
// one missing block shifts all after it; here it counts as that one block.
func differences(block *schema.Block, before, after *value.Value) (found []difference) {
	aligned := map[string]bool{} // by list: whether its unmatched blocks stand for all its differences
	for _, attribute := range plan.Differences(block, before, after) {
		if list := resizedList(block, before, after, attribute); list != nil {
			done, tried := aligned[list.String()]
			if !tried {
				odd := unmatched(block.FieldAt(list), list, before.At(list), after.At(list))
				found, done = append(found, odd...), odd != nil
				aligned[list.String()] = done
			}
			if done {
				continue
			}
		}
		found = append(found, difference{attribute, before.At(attribute), after.At(attribute)})
	}
	return found
}

// resizedList returns the outermost list of blocks on the way to attribute whose length changes.
func resizedList(block *schema.Block, before, after *value.Value, attribute value.Path) value.Path {
	for i, step := range attribute {
		if step.IsIndex && before.Len() != after.Len() && block.FieldAt(attribute[:i]).IsBlock {
			return attribute[:i]
		}
		before, after = before.Child(step), after.Child(step)
	}
	return nil
}

// unmatched returns the blocks that only the longer list has, or nil if the lists differ in more than that.
func unmatched(field *schema.Field, list value.Path, before, after *value.Value) (odd []difference) {
	long, short := after.Items(), before.Items()
	if len(short) > len(long) {
		long, short = short, long
	}
	for i, item := range long {
		switch {
		case len(short) > 0 && len(plan.Differences(field.Block, item, short[0])) == 0:
			short = short[1:]
		case before.Len() > after.Len():
			odd = append(odd, difference{attribute: list.Index(i), before: item})
		default:
			odd = append(odd, difference{attribute: list.Index(i), after: item})
		}
	}
	if len(short) > 0 {
		return nil
	}
	return odd
}

// trails follows each difference in a planned change.
func (f *finder) trails(change *simulate.Change) []*Trail {
	if change.Action == plan.Create {
		return []*Trail{{Change: change}}
	}
	planned := inPlace(change)
	wanted, read, s := expand(change, planned), expand(change, change.Before), serverSide(change.Found)
	var trails []*Trail
	for _, d := range differences(change.Type.Schema(), change.Before, planned) {
		field := wanted.fieldOf(d.attribute)
		if d.after.IsZero() && !d.before.IsZero() || d.after == nil {
			field = read.fieldOf(d.attribute)
		}
		t := f.follow(change, d.attribute, field, s)
		t.Read, t.Planned = d.before, d.after
		if d.after == nil {
			t.Configured = nil // the position may hold another block
		} else if field != nil {
			t.Wanted = wanted.content.At(field)
		}
		t.Forces = slices.ContainsFunc(change.Replace, func(p value.Path) bool { return overlaps(p, d.attribute) })
		trails = append(trails, t)
	}
	if trails == nil {
		return []*Trail{{Change: change, Forces: change.Replaces()}}
	}
	return trails
}

func overlaps(a, b value.Path) bool { return a.HasPrefix(b) || b.HasPrefix(a) }

// pathSet answers whether a path overlaps any of many, in time that does not depend on their number.
type pathSet struct{ members, above map[string]bool }

func newPathSet(paths []value.Path) pathSet {
	set := pathSet{map[string]bool{}, map[string]bool{}}
	for _, path := range paths {
		set.members[path.String()] = true
		for end := range len(path) {
			set.above[path[:end].String()] = true
		}
	}
	return set
}

// changedBy returns what a change alters. That is everything, if it creates or deletes the object.
func changedBy(change *simulate.Change) pathSet {
	switch {
	case change == nil || change.Action == plan.NoOp:
		return pathSet{}
	case change.Before == nil || change.After == nil:
		return newPathSet([]value.Path{{}})
	}
	return newPathSet(plan.Differences(change.Type.Schema(), change.Before, inPlace(change)))
}

func (s pathSet) overlaps(path value.Path) bool {
	if len(s.members) == 0 {
		return false
	}
	for end := range len(path) + 1 {
		if s.members[path[:end].String()] {
			return true
		}
	}
	return s.above[path.String()]
}
