package manifest

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/agext/levenshtein"

	"github.com/tfkube/tfkube/translate/internal/openapi"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// fit converts a manifest, or a part of one at path, to the type of its shape.
// What it does not set is known after apply.
func (m manifestType) fit(v *value.Value, shape *openapi.Shape, path value.Path) (*value.Value, error) {
	want := m.TypeOf(shape)
	switch {
	case v.IsNull():
		return shape.Pending(), nil
	case v.IsUnknown() || want == openapi.Any:
		return v, nil
	case v.Kind() == value.KindMap && want == openapi.Object:
		return m.fitObject(v, shape, path)
	case v.Kind() == value.KindList && v.Is(value.Uniform) && m.IsTuple(shape) && v.Len() != 1:
		return nil, misfit(path, "Failed to transform List value into Tuple of different length: the provider takes this "+
			"field only as a tuple. Write it as [for item in ... : item].")
	case v.Kind() == value.KindMap && want == openapi.Map, v.Kind() == value.KindList && want == openapi.List:
		return m.fitChildren(v, shape, path)
	}
	converted := convert(v, want)
	if converted == nil {
		return nil, misfit(path, fmt.Sprintf("The value cannot be converted to %s.", typeNames[want]))
	}
	return converted.Mark(v.Marks()).From(v.Source()), nil
}

var typeNames = [...]string{
	openapi.Bool: "a bool", openapi.Number: "a number", openapi.String: "a string", openapi.IntOrString: "a number or a string",
	openapi.List: "a list", openapi.Map: "a map", openapi.Object: "an object",
}

func (m manifestType) fitChildren(v *value.Value, shape *openapi.Shape, path value.Path) (fitted *value.Value, err error) {
	fitted = v.MapItems(func(step value.Step, child *value.Value) *value.Value {
		if err == nil {
			child, err = m.fit(child, shape.Child(step), append(path, step))
		}
		return child
	})
	return fitted, err
}

func (m manifestType) fitObject(v *value.Value, shape *openapi.Shape, path value.Path) (*value.Value, error) {
	for _, key := range v.Keys() {
		if shape.Field(key) == nil && !v.Is(value.Uniform) {
			return nil, misfit(path.Key(key), "Attribute not found in schema."+suggestion(key, shape))
		}
	}
	if v.Is(value.Uniform) && slices.ContainsFunc(shape.Fields, func(f openapi.Field) bool { return v.Get(f.Name) == nil }) {
		return nil, misfit(path, "The provider takes a map for an object only if it has every field. "+
			"Write it as { for k, v in ... : k => v }.")
	}
	fitted, err := m.fitChildren(v, shape, path)
	if err != nil {
		return nil, err
	}
	return shape.Pending().MapItems(func(step value.Step, pending *value.Value) *value.Value {
		if member := fitted.Child(step); member != nil {
			return member
		}
		return pending
	}).Mark(v.Marks() & carried).From(v.Source()), nil
}

func suggestion(key string, shape *openapi.Shape) (text string) {
	limit := 3
	for _, field := range shape.Fields {
		if distance := levenshtein.Distance(key, field.Name, nil); distance < limit {
			text, limit = fmt.Sprintf(" Did you mean %q?", field.Name), distance
		}
	}
	return text
}

func misfit(field value.Path, reason string) error {
	return &resource.Error{
		Summary:   "Manifest configuration incompatible with resource schema",
		Detail:    fmt.Sprintf("%s: %s", field, reason),
		Attribute: inManifest(field...),
	}
}

// convert returns a scalar as another type, or nil if it cannot be one.
func convert(v *value.Value, to openapi.Type) *value.Value {
	switch from := v.Kind(); {
	case from == value.KindString && to.IsText(), from == value.KindNumber && to == openapi.Number, from == value.KindBool && to == openapi.Bool:
		return v
	case from == value.KindBool && to.IsText():
		return value.String(v.Text())
	case from == value.KindNumber && to.IsText():
		// Ten significant digits, and an exponent beyond them.
		if n, ok := new(big.Float).SetString(v.Text()); ok {
			return value.String(n.String())
		}
	case from == value.KindString && to == openapi.Number:
		if n, err := strconv.ParseFloat(v.Text(), 64); err == nil && !math.IsInf(n, 0) && !math.IsNaN(n) {
			return value.FromNative(n)
		}
	case from == value.KindString && to == openapi.Bool:
		if b, err := strconv.ParseBool(v.Text()); err == nil {
			return value.Bool(b)
		}
	}
	return nil
}
