package manifest

// The items of a Terraform list or map have one type. Where a shape leaves a
// part open, the items that the provider builds may not, and it then fails.

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/openapi"
	"github.com/tfkube/tfkube/translate/internal/provider/untyped"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// isVersionList reports whether shape is that of a definition's versions, which every release takes as a tuple.
func isVersionList(shape *openapi.Shape) bool {
	return shape.Elem.Field("served") != nil && shape.Elem.Field("storage") != nil
}

func (f fitter) allSameType(collection *value.Value, shape *openapi.Shape) bool {
	items := collection.Items()
	return !slices.ContainsFunc(items, func(item *value.Value) bool { return !f.sameType(items[0], item, shape.Elem) })
}

// sameType reports whether two fitted values have one type in Terraform.
func (f fitter) sameType(a, b *value.Value, shape *openapi.Shape) bool {
	dynamic := f.TypeOf(shape) == openapi.Any
	switch {
	case a == b || a.IsStandIn() || b.IsStandIn(), !dynamic && shape.Type != openapi.Object && !f.IsTuple(shape):
		return true
	case dynamic && (a.Kind() != b.Kind() || a.Len() != b.Len() || !slices.Equal(a.Keys(), b.Keys())):
		return false
	case f.IsTuple(shape) && untyped.TupleLength(a) != untyped.TupleLength(b):
		return false
	}
	for i := range min(a.Len(), b.Len()) {
		var step value.Step
		if a.Kind() == value.KindMap {
			step.Key = a.Keys()[i]
		}
		if !f.sameType(a.Items()[i], b.Items()[i], shape.Child(step)) {
			return false
		}
	}
	return true
}
