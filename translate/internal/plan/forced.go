package plan

import (
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// ForceBelow is a CustomizeDiff that calls ForceNew on each flat key of the diff
// under a list of blocks. Only the key of a scalar attribute takes the flag.
//
// The diff also has keys whose typed value is the same, such as a false in a new
// block. ForceNew fails on those, and idle lists them.
func ForceBelow(block *schema.Block, prior, planned *value.Value, list value.Path) (replace, idle []value.Path) {
	if prior == nil || prior == planned {
		return nil, nil
	}
	var f forcer
	f.field(block.FieldAt(list), list, prior.At(list), planned.At(list), false)
	return f.replace, f.idle
}

type forcer struct{ replace, idle []value.Path }

// field visits one field. It is fresh if the prior state lacks its block.
func (f *forcer) field(field *schema.Field, path value.Path, old, planned *value.Value, fresh bool) {
	switch {
	case old.IsStandIn() || planned.IsStandIn():
	case planned.IsUnknown() && old.IsZero():
		f.idle = append(f.idle, path)
	case planned.IsUnknown() && field.IsCollection():
	case field.Block != nil:
		for i := range max(old.Len(), planned.Len()) {
			f.block(field.Block, path.Index(i), old.Index(i), planned.Index(i))
		}
	case field.Type == schema.Map:
		for p := range Pairs(old, planned) {
			// A dot in a key leads the SDK astray, so it reads nothing on both sides.
			if !sameData(p.Before, p.After) && (p.Before.Text() == p.After.Text() || strings.Contains(p.Key, ".")) {
				f.idle = append(f.idle, path.Key(p.Key))
			}
		}
	case field.IsCollection():
		f.elements(field, path, old, planned)
	case !Same(field, old, planned):
		f.replace = append(f.replace, path)
	case fresh && planned.Text() != "":
		f.idle = append(f.idle, path)
	}
}

func (f *forcer) block(block *schema.Block, path value.Path, old, planned *value.Value) {
	for _, field := range block.Fields {
		after := planned.Get(field.Name)
		if planned == nil && field.Computed {
			continue
		} else if planned == nil {
			after = field.Default
		}
		f.field(field, path.Key(field.Name), old.Get(field.Name), after, old == nil)
	}
}

// elements visits a collection of scalars. A set that changes has a key for every element.
func (f *forcer) elements(field *schema.Field, path value.Path, old, planned *value.Value) {
	if field.Type != schema.Set || Same(field, old, planned) {
		return
	}
	stays := func(element *value.Value) bool {
		return slices.ContainsFunc(old.Items(), func(e *value.Value) bool { return value.Equal(e, element) })
	}
	if slices.ContainsFunc(planned.Items(), stays) || slices.ContainsFunc(slices.Concat(old.Items(), planned.Items()), (*value.Value).IsZero) {
		f.idle = append(f.idle, path)
	}
}
