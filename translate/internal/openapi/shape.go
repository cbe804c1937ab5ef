// Package openapi describes the structure of API objects, as a server publishes
// it. The provider derives the type of a manifest from a shape, and the server
// merges by it.
//
// The shapes of built-in kinds are measured from real servers and read on
// demand. Those of custom resources come from their definitions.
package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/value"
)

// Type is the JSON type of a node, refined where its text has a syntax.
type Type uint8

// The types of a node.
const (
	Any Type = iota // nothing is declared about the node or what is below it
	Bool
	Number
	String
	IntOrString
	Quantity
	Bytes // base64
	Time
	List
	Map    // any keys, one type of value
	Object // declared fields
)

// IsText reports whether a server writes the type as a string, at least at times.
func (t Type) IsText() bool { return String <= t && t <= Time }

// Shape is the structure of a node. Shapes are shared, and never change.
type Shape struct {
	Type   Type
	Fields []Field // of an Object, sorted by name
	Elem   *Shape  // of a List or Map

	// Atomic collections are owned and replaced as a whole.
	Atomic bool
	// Keys identify the items of a List that is not atomic. Without keys, it is a set.
	Keys []string
	// Open nodes keep the fields that they do not declare.
	Open bool
	// Default is what a list key is taken to be in an item that leaves it out.
	Default any
	// Loose is set if the node, or one below it, is of type Any.
	Loose bool

	unset, pending *value.Value // of an Object
}

// Field is a declared member of an Object.
type Field struct {
	Name string
	*Shape
}

// Anything is the shape of a node about which nothing is declared.
var Anything = &Shape{Type: Any, Loose: true}

// newObject returns an Object with the fields, which it sorts.
func newObject(fields []Field) *Shape {
	slices.SortFunc(fields, func(a, b Field) int { return strings.Compare(a.Name, b.Name) })
	object := &Shape{Type: Object, Fields: fields}
	unset, pending := make([]value.Member, len(fields)), make([]value.Member, len(fields))
	for i, field := range fields {
		object.Loose = object.Loose || field.Loose
		unset[i] = value.Member{Key: field.Name, Value: field.Unset()}
		pending[i] = value.Member{Key: field.Name, Value: field.Pending()}
	}
	object.unset, object.pending = value.Map(unset...), value.Map(pending...)
	return object
}

var (
	null, unknown = value.Null(), value.Unknown()

	unknownBool, unknownNumber, unknownText = value.UnknownOf(value.KindBool), value.UnknownOf(value.KindNumber), value.UnknownOf(value.KindString)
)

// Unset returns a node in which nothing is set: null or, for an Object, all its
// fields, each unset in turn. The trees are shared, so a state that spells out
// every field costs no more than what is set in it.
func (s *Shape) Unset() *value.Value { return cmp.Or(s.unset, null) }

// Pending is like [Shape.Unset], with values that are known after apply in place of the nulls.
// A scalar has the kind that the provider types it as.
func (s *Shape) Pending() *value.Value {
	switch {
	case s.Type == Bool:
		return unknownBool
	case s.Type == Number:
		return unknownNumber
	case s.Type.IsText():
		return unknownText
	}
	return cmp.Or(s.pending, unknown)
}

// ListOf returns the shape of a list of elem.
func ListOf(elem *Shape) *Shape { return collection(List, elem) }

func collection(t Type, elem *Shape) *Shape { return &Shape{Type: t, Elem: elem, Loose: elem.Loose} }

// Field returns the shape of a declared field, or nil.
func (s *Shape) Field(name string) *Shape {
	i, found := slices.BinarySearchFunc(s.Fields, name, func(f Field, name string) int { return strings.Compare(f.Name, name) })
	if !found {
		return nil
	}
	return s.Fields[i].Shape
}

// Child returns the shape one step below s. Where s declares none, it is [Anything].
func (s *Shape) Child(step value.Step) *Shape {
	if s.Elem != nil {
		return s.Elem
	}
	if field := s.Field(step.Key); field != nil {
		return field
	}
	return Anything
}

// With returns an Object like s in which a field has the given shape. A nil shape removes the field.
func (s *Shape) With(name string, shape *Shape) *Shape {
	fields := slices.DeleteFunc(slices.Clone(s.Fields), func(f Field) bool { return f.Name == name })
	if shape != nil {
		fields = append(fields, Field{name, shape})
	}
	object := newObject(fields)
	object.Atomic, object.Open = s.Atomic, s.Open || s.Type == Any
	return object
}
