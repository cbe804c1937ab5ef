package plan

// The SDK plans on flat maps of strings, in which "" also means "not set". This
// file holds the rules that make sense only in that light.

import (
	"slices"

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
	return v.HasPending() && (v.IsUnknown() || slices.ContainsFunc(v.Items(), isPending))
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

// timeouts plans the only single block that the SDK has. It takes no part in the
// diff, and the SDK stops early at an empty diff unless it has an identity to carry.
func (p *sdkPlanner) timeouts(s slot) *value.Value {
	if p.identified && !Same(s.Field, s.old, s.configured) {
		p.change(false)
	}
	return s.configured
}
