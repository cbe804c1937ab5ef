// Package value holds the sparse trees that pass between the stages: a
// resource's configuration, its planned value and its state.
//
// A Value is immutable, so trees share their nodes freely. The nil *Value is
// null and every method accepts it, which lets a reader write
// v.Get("spec").First().Get("replicas") without a check at each step.
//
// A tree holds only what is set. A block is a Map of the fields that it sets,
// and a repeated block is a List of those. Which fields exist, and whether a
// List is a set, is for the schema to say.
package value

import (
	"iter"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
)

// Kind is the shape of a Value.
type Kind uint8

// The kinds of Value.
const (
	KindNull Kind = iota
	KindUnknown
	KindBool
	KindNumber
	KindString
	KindList
	KindMap
)

// Member is one entry of a Map.
type Member struct {
	Key   string
	Value *Value
}

// Null returns a null that, unlike nil, keeps its place in a Map.
func Null() *Value { return &Value{kind: KindNull} }

// Unknown returns a value that is known after apply.
func Unknown() *Value { return &Value{kind: KindUnknown, marks: pending} }

// UnknownOf returns a value that is known after apply, and will then be of a kind.
// KindNull leaves that open, as [Unknown] does.
func UnknownOf(kind Kind) *Value { return &Value{kind: KindUnknown, marks: pending, coming: kind} }

// String returns a string.
func String(s string) *Value { return newScalar(KindString, 0, s) }

// Bool returns a boolean.
func Bool(b bool) *Value { return newScalar(KindBool, 0, strconv.FormatBool(b)) }

// Int returns a whole number.
func Int(n int64) *Value { return Number(strconv.FormatInt(n, 10)) }

// Number returns a number from its shortest decimal text, without an exponent.
func Number(decimal string) *Value { return newScalar(KindNumber, 0, decimal) }

// List returns a list that takes ownership of items.
func List(items ...*Value) *Value { return Value{kind: KindList}.withChildren(nil, items) }

// Map returns a map of members, whose keys must differ. It leaves out those whose
// value is nil, and may overwrite the slice.
func Map(members ...Member) *Value { return MapLike(nil, members...) }

// Kind returns the shape of v.
func (v *Value) Kind() Kind {
	if v == nil {
		return KindNull
	}
	return v.kind
}

// Coming returns the kind that v was given by [UnknownOf], or KindNull.
func (v *Value) Coming() Kind {
	if v == nil {
		return KindNull
	}
	return v.coming
}

// IsNull reports whether v is null.
func (v *Value) IsNull() bool { return v.Kind() == KindNull }

// IsUnknown reports whether v is known after apply, or cannot be predicted.
func (v *Value) IsUnknown() bool { return v.Kind() == KindUnknown }

// IsZero reports whether v is null, false, 0, "" or an empty collection.
func (v *Value) IsZero() bool {
	switch v.Kind() {
	case KindUnknown:
		return false
	case KindBool:
		return !v.Bool()
	case KindNumber:
		return v.Text() == "0"
	default:
		return v.Text() == "" && v.Len() == 0
	}
}

// Bool reports whether v is true.
func (v *Value) Bool() bool { return v.Text() == "true" }

// Int returns v as a whole number, or 0 if it is not one.
func (v *Value) Int() int64 {
	n, err := strconv.ParseInt(v.Text(), 10, 64)
	if err != nil {
		return 0
	}
	return n
}

// Members iterates over a Map in key order.
func (v *Value) Members() iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) {
		for i, key := range v.Keys() {
			if !yield(key, v.Items()[i]) {
				return
			}
		}
	}
}

// Get returns the member of a Map, or nil.
func (v *Value) Get(key string) *Value {
	// Lengths tell most keys apart without a look at their text, so a short scan beats a search.
	const few = 24
	keys := v.Keys()
	if len(keys) <= few {
		if i := slices.Index(keys, key); i >= 0 {
			return v.Items()[i]
		}
	} else if i, found := slices.BinarySearch(keys, key); found {
		return v.Items()[i]
	}
	return nil
}

// Index returns the item of a List, or nil.
func (v *Value) Index(i int) *Value {
	if v.Kind() != KindList || i < 0 || i >= v.Len() {
		return nil
	}
	return v.Items()[i]
}

// First returns the first item of a List, or nil.
func (v *Value) First() *Value { return v.Index(0) }

// Source returns the attribute or block header that v was written as, or nil.
func (v *Value) Source() *hcl.Range {
	if v == nil {
		return nil
	}
	return v.source
}

// From returns v with its source set.
func (v *Value) From(source *hcl.Range) *Value {
	if v == nil {
		return nil
	}
	c := *v
	c.source = source
	return &c
}

// Equal reports whether a and b hold the same data. Marks and sources do not count.
func Equal(a, b *Value) bool {
	if a == b {
		return true
	}
	return a.Kind() == b.Kind() && a.Text() == b.Text() &&
		slices.Equal(a.Keys(), b.Keys()) && slices.EqualFunc(a.Items(), b.Items(), Equal)
}
