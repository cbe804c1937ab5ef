package plan

// The SDK plans on flat maps of strings, in which "" also means "not set". This
// file holds the rules that make sense only in that light.

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// unset plans a field for which the provider chooses the value. It keeps what
// the state has. In a block that an update adds, a collection is unknown but a
// scalar stays null.
func (p *sdkPlanner) unset(s slot) *value.Value {
	switch {
	case !s.fresh || !s.Computed:
		return s.old
	case p.creating || s.IsCollection():
		p.change(s.ForceNew)
		return asUnknown(s.configured)
	default:
		return s.configured
	}
}

// scalarChanges compares a scalar as text. In a new block the old text is "",
// from which false and 0 differ.
func scalarChanges(s slot, planned *value.Value) bool {
	if !s.fresh && s.old.IsZero() && planned.IsZero() {
		return false
	}
	return s.old.Text() != planned.Text()
}

// hidesUnknown reports whether the SDK takes a whole value to be unknown. One
// unknown member is enough.
func hidesUnknown(v *value.Value) bool {
	return v.HasPending() && (v.IsUnknown() || slices.ContainsFunc(v.Items(), (*value.Value).IsPending))
}

// withoutKeyless drops the elements of a set that have no flat key: those that
// could hold only blocks, and hold none. A lone one shows in the count alone.
func withoutKeyless(s slot, set *value.Value) *value.Value {
	if set.Len() == 0 || slices.ContainsFunc(s.Block.Fields, func(f *schema.Field) bool { return !f.IsBlock }) {
		return set
	}
	switch kept := slices.DeleteFunc(slices.Clone(set.Items()), (*value.Value).IsZero); {
	case len(kept) > 0:
		return like(set, value.List(kept...))
	case s.old.Len() == set.Len():
		return s.old
	default:
		return set
	}
}

// unknown is shared by all unset attributes, since values never change.
var unknown = value.Unknown()

// asUnknown returns an unknown value with the source and the secrecy of configured.
func asUnknown(configured *value.Value) *value.Value {
	switch {
	case configured == nil:
		return unknown
	case configured.Contains(value.Sensitive):
		return like(configured, unknown).Mark(value.Sensitive)
	default:
		return like(configured, unknown)
	}
}

// readsAlike reports whether the SDK skips a list of blocks because it reads
// the same from both sides. Since it reads anything unknown but a string as
// zero, it overlooks a change from zero to unknown if there is no other.
func readsAlike(block *schema.Block, old, configured *value.Value) bool {
	return slices.EqualFunc(old.Items(), configured.Items(), func(old, configured *value.Value) bool {
		exists := false // a block that sets nothing is read as no block
		for _, field := range block.Fields {
			before, after := old.Get(field.Name), configured.Get(field.Name)
			if after == nil && field.Computed && !field.IsBlock {
				after, exists = before, true
			} else if after == nil {
				after = field.Default
			}
			if exists = exists || after != nil; !fieldReadsAlike(field, before, after) {
				return false
			}
		}
		return exists
	})
}

func fieldReadsAlike(field *schema.Field, before, after *value.Value) bool {
	switch {
	case field.Type == schema.Set:
		return false // it is compared along with its hash function, and functions are never equal
	case hidesUnknown(after):
		return field.Type != schema.String && before.IsZero()
	case field.IsBlock:
		return readsAlike(field.Block, before, after)
	default:
		return Same(field, before, after)
	}
}
