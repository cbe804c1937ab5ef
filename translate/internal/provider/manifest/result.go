package manifest

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/openapi"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/untyped"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// mismatch is a field in which the applied object breaks the plan's promise.
type mismatch struct {
	field value.Path
	sides
	// ofType is set if the values cannot even be compared, which computed_fields does not excuse.
	ofType bool
}

// comparison is Terraform's check of an applied object against the planned one.
type comparison struct {
	manifestType
	path  value.Path
	found []mismatch
}

// sides is one path, as found in the manifest and in the two objects.
type sides struct {
	shape                    *openapi.Shape
	written, planned, stored *value.Value
	isKey                    bool // of a map
}

func (s sides) child(step value.Step) sides {
	// A mark covers what is below it, and a mismatch is shown without what is around it.
	secret := (s.written.Marks() | s.planned.Marks() | s.stored.Marks()) & value.Sensitive
	return sides{
		shape:   s.shape.Child(step),
		written: s.written.Child(step).Mark(secret),
		planned: s.planned.Child(step).Mark(secret),
		stored:  s.stored.Child(step).Mark(secret),
		isKey:   s.shape.Type == openapi.Map,
	}
}

func (m manifestType) checkResult(shape *openapi.Shape, manifest, planned, stored *value.Value, updated bool) error {
	c := &comparison{manifestType: m}
	c.compare(sides{shape: shape, written: manifest, planned: planned, stored: stored})
	if len(c.found) == 0 {
		return nil
	}
	return inconsistent(c.found, updated)
}

func (c *comparison) report(s sides, ofType bool) {
	c.found = append(c.found, mismatch{slices.Clone(c.path), s, ofType})
}

func (c *comparison) compare(s sides) {
	dynamic := c.TypeOf(s.shape) == openapi.Any
	switch {
	case s.planned == s.stored || s.planned.IsStandIn() || s.stored.IsStandIn() || dynamic && s.planned.IsNull():
	case s.planned.IsPending():
		c.compareTypes(s)
	case dynamic && s.planned.Is(value.Uniform):
		c.report(s, true)
	case s.planned.Kind() != s.stored.Kind() || s.planned.Text() != s.stored.Text():
		c.report(s, false)
	case s.planned.Kind() == value.KindList && s.planned.Len() != s.stored.Len():
		c.report(s, c.IsTuple(s.shape))
	case s.shape.Type == openapi.Object && s.planned.Len() == len(s.shape.Fields) && s.stored.Len() == len(s.shape.Fields):
		c.compareFields(s)
	default:
		c.eachChild(s, s.planned, dynamic, c.compare)
	}
}

// compareFields passes quickly over the fields that neither side sets, which are most.
// Both sides have every field of the shape, in its order.
func (c *comparison) compareFields(s sides) {
	for i, field := range s.shape.Fields {
		if s.planned.Items()[i] != field.Pending() || s.stored.Items()[i] != field.Unset() {
			c.enter(s, value.Step{Key: field.Name}, c.compare)
		}
	}
}

func (c *comparison) enter(s sides, step value.Step, visit func(sides)) {
	c.path = append(c.path, step)
	visit(s.child(step))
	c.path = c.path[:len(c.path)-1]
}

// compareTypes checks a field that was known after apply. Its type is known
// all the same: it is that of the manifest, fitted to the shape.
func (c *comparison) compareTypes(s sides) {
	dynamic := c.TypeOf(s.shape) == openapi.Any
	switch {
	case !dynamic && !s.shape.Loose, s.written.IsUnknown(), dynamic && s.written.IsNull():
	case dynamic && (s.written.Is(value.Uniform) || s.written.Kind() != s.stored.Kind()):
		c.report(s, true)
	case dynamic && s.written.Kind() == value.KindList && s.written.Len() != s.stored.Len():
		c.report(s, true)
	case dynamic:
		c.eachChild(s, s.written, true, c.compareTypes)
	case c.IsTuple(s.shape) && untyped.TupleLength(s.written) != untyped.TupleLength(s.stored):
		c.report(s, true)
	default:
		c.eachChild(s, s.stored, false, c.compareTypes)
	}
}

// eachChild visits the children that expected and the stored node both have, and reports the others.
func (c *comparison) eachChild(s sides, expected *value.Value, dynamic bool, visit func(sides)) {
	for pair := range plan.Pairs(expected, s.stored) {
		if pair.Before != nil && pair.After != nil {
			c.enter(s, value.Step{Key: pair.Key}, visit)
		} else {
			c.enter(s, value.Step{Key: pair.Key}, func(child sides) { c.report(child, dynamic) })
		}
	}
	for i := 0; expected.Kind() == value.KindList && i < expected.Len(); i++ {
		c.enter(s, value.Step{Index: i, IsIndex: true}, visit)
	}
}
