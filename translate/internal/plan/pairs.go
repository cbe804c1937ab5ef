package plan

import (
	"iter"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/value"
)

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
