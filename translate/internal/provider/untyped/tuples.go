package untyped

import (
	"github.com/tfkube/tfkube/translate/internal/openapi"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// TupleLength returns the length of a tuple's type. That of a null tuple is one.
func TupleLength(v *value.Value) int {
	if v.Kind() != value.KindList {
		return 1
	}
	return v.Len()
}

// declaration is a field of an Object.
type declaration struct {
	object *openapi.Shape
	name   string
}

// EvenTuples reports whether each tuple in a typed value has the length that its field has
// where it first comes. Some releases give a field one type wherever it comes, and fail otherwise.
func EvenTuples(v *value.Value, shape *openapi.Shape) bool {
	return evenTuples(v, shape, map[declaration]int{})
}

func evenTuples(v *value.Value, shape *openapi.Shape, lengths map[declaration]int) bool {
	if !shape.Loose || shape.Type == openapi.Any {
		return true
	}
	for step, child := range v.Children() {
		if shape.Type == openapi.Object {
			first, seen := lengths[declaration{shape, step.Key}]
			if !seen {
				lengths[declaration{shape, step.Key}] = TupleLength(child)
			} else if shape.Child(step).Loose && child.Kind() == value.KindList && child.Len() != first {
				return false
			}
		}
		if !evenTuples(child, shape.Child(step), lengths) {
			return false
		}
	}
	return true
}
