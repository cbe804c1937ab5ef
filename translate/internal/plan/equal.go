package plan

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// equality is a way to compare values. Under either, a value that is known
// after apply differs from everything, and a stand-in from nothing.
type equality bool

const (
	exact equality = false // Terraform's own
	loose equality = true  // the SDK's: null is the same as zero, outside dynamic values
)

// Same reports whether two values of a field are the same to the SDK: null is
// zero, and a set has no order. A nil field stands for a dynamic value.
func Same(field *schema.Field, a, b *value.Value) bool { return loose.same(field, a, b) }

func isDynamic(field *schema.Field) bool { return field == nil || field.Type == schema.Dynamic }

func (e equality) same(field *schema.Field, a, b *value.Value) bool {
	switch {
	case a.IsStandIn() || b.IsStandIn():
		return true
	case a.HasPending() || b.HasPending():
		return false
	case a == b:
		return true
	case isDynamic(field):
		return sameData(a, b) && (e == loose || sameTypes(a, b))
	case a.IsNull() || b.IsNull():
		if field.Type == schema.Object || e == exact && !field.IsBlock {
			return a.IsNull() == b.IsNull()
		}
		return a.IsZero() && b.IsZero()
	case field.Type == schema.Object:
		return e.sameBlock(field.Block, a, b)
	case field.Type == schema.Set:
		return sameSet(field, a, b)
	case field.Block != nil:
		return slices.Equal(a.Keys(), b.Keys()) &&
			slices.EqualFunc(a.Items(), b.Items(), func(a, b *value.Value) bool { return e.sameBlock(field.Block, a, b) })
	default:
		return sameData(a, b)
	}
}

func (e equality) sameBlock(block *schema.Block, a, b *value.Value) bool {
	if a.IsUnknown() || b.IsUnknown() {
		return a.IsStandIn() || b.IsStandIn()
	}
	for p := range Pairs(a, b) {
		if field := block.Field(p.Key); field != nil && !e.same(field, p.Before, p.After) {
			return false
		}
	}
	return true
}

// sameAt compares the attribute at path. Where only the prior state has the
// enclosing block, an absent attribute is a zero that goes away with it.
func (e equality) sameAt(block *schema.Block, prior, planned *value.Value, path value.Path) bool {
	if len(path) == 0 {
		return true
	}
	parent := path[:len(path)-1]
	switch had, has := prior.At(parent) != nil, planned.At(parent) != nil; {
	case had && !has:
		return false
	case !had:
		return planned.At(path).IsNull()
	}
	field := block.FieldAt(path)
	if last := path[len(path)-1]; field != nil && field.Name != last.Key {
		field = nil // the path ends inside an attribute
	}
	return e.same(field, prior.At(path), planned.At(path))
}

// sameData compares values that have no schema. A null member is the same as none.
func sameData(a, b *value.Value) bool {
	switch {
	case a.IsUnknown() || b.IsUnknown():
		return a.IsStandIn() || b.IsStandIn()
	case a.Kind() != b.Kind():
		return false
	case a.Kind() == value.KindMap:
		for p := range Pairs(a, b) {
			if !sameData(p.Before, p.After) {
				return false
			}
		}
		return true
	default:
		return a.Text() == b.Text() && slices.EqualFunc(a.Items(), b.Items(), sameData)
	}
}

// sameTypes reports whether two dynamic values with the same data also have the
// same type: a null member is part of it, and a map is not an object.
func sameTypes(a, b *value.Value) bool {
	if a.IsUnknown() || b.IsUnknown() || a.IsNull() {
		return true
	}
	return a.Is(value.Uniform) == b.Is(value.Uniform) && slices.Equal(a.Keys(), b.Keys()) && slices.EqualFunc(a.Items(), b.Items(), sameTypes)
}

func sameSet(field *schema.Field, a, b *value.Value) bool {
	if a.Contains(value.Unpredictable) || b.Contains(value.Unpredictable) || value.Equal(a, b) {
		return true
	}
	return slices.Equal(identities(field, a), identities(field, b))
}

func identities(field *schema.Field, set *value.Value) []string {
	ids := make([]string, set.Len())
	for i, item := range set.Items() {
		ids[i] = Identity(field, item)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Identity returns a text that two elements of a collection share if the SDK
// takes them to be the same.
func Identity(field *schema.Field, element *value.Value) string {
	var b strings.Builder
	var block *schema.Block
	if field != nil {
		block = field.Block
	}
	writeIdentity(&b, block, element)
	return b.String()
}

func writeIdentity(b *strings.Builder, block *schema.Block, v *value.Value) {
	b.WriteByte('0' + byte(v.Kind()))
	writeText(b, v.Text())
	for i, item := range v.Items() {
		if v.Kind() == value.KindList {
			writeIdentity(b, block, item)
			continue
		}
		key := v.Keys()[i]
		field := block.Field(key)
		if item.IsNull() || field != nil && item.IsZero() {
			continue
		}
		writeText(b, key)
		switch {
		case field == nil:
			writeIdentity(b, nil, item)
		case field.Type == schema.Set && !item.IsUnknown():
			writeText(b, strings.Join(identities(field, item), ""))
		default:
			writeIdentity(b, field.Block, item)
		}
	}
	b.WriteByte(';')
}

// writeText puts the length first, so that no text can pass for structure.
func writeText(b *strings.Builder, text string) {
	b.WriteString(strconv.Itoa(len(text)))
	b.WriteByte(':')
	b.WriteString(text)
}

// Pair is what two maps hold under one key. A side that lacks the key is nil.
type Pair struct {
	Key           string
	Before, After *value.Value
}

// Pairs iterates over the keys of two maps, in order.
func Pairs(before, after *value.Value) iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		b, a := cursorOn(before), cursorOn(after)
		for len(b.keys) > 0 || len(a.keys) > 0 {
			var key string
			if len(a.keys) == 0 || len(b.keys) > 0 && b.keys[0] <= a.keys[0] {
				key = b.keys[0]
			} else {
				key = a.keys[0]
			}
			if !yield(Pair{key, b.seek(key), a.seek(key)}) {
				return
			}
		}
	}
}

// cursor reads the members of a map in key order, without searching.
type cursor struct {
	keys  []string
	items []*value.Value
}

func cursorOn(v *value.Value) cursor { return cursor{v.Keys(), v.Items()} }

// seek returns the member with the key, or nil, and moves past it.
func (c *cursor) seek(key string) *value.Value {
	for len(c.keys) > 0 {
		order := strings.Compare(c.keys[0], key)
		if order > 0 {
			break
		}
		item := c.items[0]
		c.keys, c.items = c.keys[1:], c.items[1:]
		if order == 0 {
			return item
		}
	}
	return nil
}

func compareSteps(a, b value.Step) int {
	return cmp.Or(strings.Compare(a.Key, b.Key), cmp.Compare(a.Index, b.Index))
}
