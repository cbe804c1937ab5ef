package plan

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Differences lists, in order, where two states of a resource differ: each
// changed leaf and map key, and each outermost block that only one of them has.
// A set, or a list of scalars in the schema, counts as one leaf. Values compare
// as for [Same].
func Differences(block *schema.Block, before, after *value.Value) []value.Path {
	if before == after && !after.HasPending() {
		return nil
	}
	d := differ{path: make(value.Path, 0, 16)}
	d.members(block, before, after)
	return d.found
}

type differ struct {
	path  value.Path
	found []value.Path
}

func (d *differ) report() { d.found = append(d.found, slices.Clone(d.path)) }

// members compares two blocks or, if block is nil, two maps.
func (d *differ) members(block *schema.Block, before, after *value.Value) {
	for p := range Pairs(before, after) {
		field := block.Field(p.Key)
		if field == nil && block != nil {
			continue
		}
		d.path = append(d.path, value.Step{Key: p.Key})
		d.field(field, p.Before, p.After)
		d.path = d.path[:len(d.path)-1]
	}
}

func (d *differ) field(field *schema.Field, before, after *value.Value) {
	both := func(kind value.Kind) bool { return before.Kind() == kind && after.Kind() == kind }
	switch {
	case before.IsUnknown() || after.IsUnknown():
	case isDynamic(field) && both(value.KindMap):
		d.members(nil, before, after)
		return
	case isDynamic(field) && both(value.KindList):
		d.items(nil, before, after)
		return
	case isDynamic(field):
	case field.Type == schema.Map, field.Type == schema.Object && both(value.KindMap):
		d.members(field.Block, before, after)
		return
	case field.Type == schema.List && field.Block != nil:
		d.items(&schema.Field{Type: schema.Object, Block: field.Block}, before, after)
		return
	}
	if !Same(field, before, after) {
		d.report()
	}
}

func (d *differ) items(element *schema.Field, before, after *value.Value) {
	for i := range max(before.Len(), after.Len()) {
		d.path = append(d.path, value.Step{Index: i, IsIndex: true})
		d.field(element, before.Index(i), after.Index(i))
		d.path = d.path[:len(d.path)-1]
	}
}
