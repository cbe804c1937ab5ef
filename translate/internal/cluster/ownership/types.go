package ownership

import (
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/tfkube/tfkube/translate/internal/openapi"
)

// Type says how the objects of one kind are merged. It is safe for concurrent use.
type Type struct {
	shape  *openapi.Shape
	parser typed.ParseableType
}

// The named types of every schema. The others are written in place.
const (
	rootType     = "root"
	wholeType    = "whole"    // anything, replaced as a whole
	deducingType = "deducing" // anything: objects are merged by member, and the rest is replaced
)

func named(name string) schema.TypeRef { return schema.TypeRef{NamedType: &name} }

// NewType returns the type of the objects that have a shape.
func NewType(shape *openapi.Shape) *Type {
	anything := func(members string, relationship schema.ElementRelationship) schema.Atom {
		return schema.Atom{
			Scalar: new(schema.Untyped),
			List:   &schema.List{ElementType: named(wholeType), ElementRelationship: schema.Atomic},
			Map:    &schema.Map{ElementType: named(members), ElementRelationship: relationship},
		}
	}
	types := &schema.Schema{Types: []schema.TypeDef{
		{Name: rootType, Atom: converter{}.convert(shape).Inlined},
		{Name: wholeType, Atom: anything(wholeType, schema.Atomic)},
		{Name: deducingType, Atom: anything(deducingType, schema.Separable)},
	}}
	return &Type{shape, typed.ParseableType{Schema: types, TypeRef: named(rootType)}}
}

// converter remembers its work, as built-in kinds use a shape in many places.
type converter map[*openapi.Shape]schema.TypeRef

func (c converter) convert(shape *openapi.Shape) schema.TypeRef {
	ref, done := c[shape]
	switch {
	case done:
	case shape.Type == openapi.Any && shape.Atomic:
		ref = named(wholeType)
	case shape.Type == openapi.Any:
		ref = named(deducingType)
	default:
		ref.Inlined = c.atom(shape)
		c[shape] = ref
	}
	return ref
}

func (c converter) atom(shape *openapi.Shape) schema.Atom {
	switch shape.Type {
	case openapi.Bool:
		return schema.Atom{Scalar: new(schema.Boolean)}
	case openapi.Number:
		return schema.Atom{Scalar: new(schema.Numeric)}
	case openapi.String:
		return schema.Atom{Scalar: new(schema.String)}
	case openapi.List:
		list := &schema.List{ElementType: c.convert(shape.Elem), ElementRelationship: schema.Associative, Keys: shape.Keys}
		if shape.Atomic {
			list.ElementRelationship = schema.Atomic
		}
		return schema.Atom{List: list}
	case openapi.Map, openapi.Object:
		return schema.Atom{Map: c.members(shape)}
	default:
		return schema.Atom{Scalar: new(schema.Untyped)}
	}
}

func (c converter) members(shape *openapi.Shape) *schema.Map {
	members := &schema.Map{Fields: make([]schema.StructField, len(shape.Fields))}
	for i, field := range shape.Fields {
		members.Fields[i] = schema.StructField{Name: field.Name, Type: c.convert(field.Shape), Default: field.Default}
	}
	if shape.Elem != nil {
		members.ElementType = c.convert(shape.Elem)
	} else if shape.Open {
		members.ElementType = named(deducingType)
	}
	if shape.Atomic {
		members.ElementRelationship = schema.Atomic
	}
	return members
}
