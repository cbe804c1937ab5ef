// Package schema describes the shape of a resource and the flags that decide
// how it is planned. It is plain data: the language decodes against it, the
// plan engine diffs with it, and the mapper walks it.
package schema

import (
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Type is the type of a field, or of a collection's elements.
type Type uint8

// The types of a field.
const (
	String Type = iota + 1
	Bool
	Number
	Dynamic // any value, as in a manifest
	List
	Set
	Map
	Object // described by the field's Block
)

// Suppression names a rule under which two different values plan no change.
type Suppression uint8

// The provider's suppression rules.
const (
	// EqualQuantities holds if both sides parse as the same quantity.
	EqualQuantities Suppression = iota + 1
	// WriteOnlyRevision holds while a write-only revision of the resource is above zero.
	WriteOnlyRevision
)

// Block is a resource's body, or that of a block or object in it. Blocks are
// shared between types and releases, and never change.
type Block struct {
	Fields []*Field // sorted by name
	// Unread is set on a resource's body if a read writes no zero to its own attributes.
	Unread bool
}

// Field is an attribute or a nested block.
type Field struct {
	Name    string
	Type    Type
	Elem    Type   // of a List, Set or Map
	Block   *Block // where Type or Elem is Object
	IsBlock bool   // written as `name { ... }`, not `name = ...`

	Required   bool
	Optional   bool
	Computed   bool // on a block: leaving it out keeps what the state has
	Sensitive  bool
	WriteOnly  bool
	Deprecated bool
	ForceNew   bool // on a block: covers only the number of blocks
	Unread     bool // a read writes no zero to it

	MinItems, MaxItems int // 0 is no limit

	Default  *value.Value
	Suppress Suppression

	Validators []Validator
}

// Field returns the field with the given name, or nil.
func (b *Block) Field(name string) *Field {
	if b == nil {
		return nil
	}
	for _, field := range b.Fields { // there are too few for a search to pay
		if field.Name == name {
			return field
		}
	}
	return nil
}

// FieldAt returns the innermost field that path passes through, or nil.
func (b *Block) FieldAt(path value.Path) *Field {
	var field *Field
	for _, step := range path {
		if step.IsIndex {
			continue
		}
		next := b.Field(step.Key)
		if next == nil {
			break
		}
		field, b = next, next.Block
	}
	return field
}

// IsCollection reports whether the field is a List, Set or Map.
func (f *Field) IsCollection() bool { return f.Type == List || f.Type == Set || f.Type == Map }

// Zero returns what a state means by leaving out a bool or a number. For other types it returns nil.
func (f *Field) Zero() *value.Value {
	switch f.Type {
	case Bool:
		return value.Bool(false)
	case Number:
		return value.Int(0)
	}
	return nil
}
