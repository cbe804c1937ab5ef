package typed

import (
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/value"
)

// at returns the path of an attribute from its dotted name, through the first of each block.
func at(dotted string) value.Path {
	path := make(value.Path, 0, 2*strings.Count(dotted, ".")+1)
	for name := range strings.SplitSeq(dotted, ".") {
		if len(path) > 0 {
			path = append(path, value.Step{IsIndex: true})
		}
		path = append(path, value.Step{Key: name})
	}
	return path
}

// equals returns a condition on a block: that an attribute has a value.
func equals(name, text string) func(*value.Value) bool {
	return func(block *value.Value) bool { return block.Get(name).Text() == text }
}

// mayEqual is [equals], except that a stand-in may be anything.
func mayEqual(name, text string) func(*value.Value) bool {
	return func(block *value.Value) bool { return block.Get(name).Text() == text || block.Get(name).IsStandIn() }
}

// differs is the opposite of [equals].
func differs(name, text string) func(*value.Value) bool {
	return func(block *value.Value) bool { return block.Get(name).Text() != text }
}

// has returns a condition on a block: that an attribute is not zero.
func has(name string) func(*value.Value) bool {
	return func(block *value.Value) bool { return !block.Get(name).IsZero() }
}

// unlessEmpty returns v, or nil if v is a zero, which a state leaves out.
func unlessEmpty(v *value.Value) *value.Value {
	if v.IsZero() {
		return nil
	}
	return v
}

// withoutPending returns a planned value without what was left to the provider to fill in.
func withoutPending(v *value.Value) *value.Value {
	switch {
	case !v.HasPending():
		return v
	case v.IsUnknown():
		return nil
	case v.Kind() == value.KindList:
		return v.MapItems(func(_ value.Step, item *value.Value) *value.Value { return withoutPending(item) })
	}
	members := make([]value.Member, 0, v.Len())
	for key, member := range v.Members() {
		members = append(members, value.Member{Key: key, Value: withoutPending(member)})
	}
	return value.Map(members...)
}

// withoutKeys removes the hidden keys from one map of a block.
func withoutKeys(block *value.Value, name string, hidden func(key string) bool) *value.Value {
	entries := block.Get(name)
	if !slices.ContainsFunc(entries.Keys(), hidden) {
		return block
	}
	var kept []value.Member
	for key, v := range entries.Members() {
		if !hidden(key) {
			kept = append(kept, value.Member{Key: key, Value: v})
		}
	}
	return block.With(name, unlessEmpty(value.Map(kept...)))
}

// withoutItems removes the hidden items from one list of a block.
func withoutItems(block *value.Value, name string, hidden func(item *value.Value) bool) *value.Value {
	items := block.Get(name).Items()
	if !slices.ContainsFunc(items, hidden) {
		return block
	}
	return block.With(name, unlessEmpty(value.List(slices.DeleteFunc(slices.Clone(items), hidden)...)))
}
