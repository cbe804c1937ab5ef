package view

import (
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// State is a state with its schema.
type State struct {
	Schema        *schema.Block
	Value         *value.Value
	ShowSensitive bool
}

// Values returns every attribute of the schema that is not known only after apply.
func (s State) Values() map[string]any { return s.block(s.Schema, s.Value, false) }

// Unknown mirrors the values that are known only after apply.
func (s State) Unknown() map[string]any {
	return mirrorBlock(s.Schema, s.Value, func(_ *schema.Field, v *value.Value) bool {
		return v.IsUnknown() && v.HasPending()
	})
}

// Sensitive mirrors the sensitive values.
func (s State) Sensitive() map[string]any { return mirrorBlock(s.Schema, s.Value, isSensitive) }

func isSensitive(field *schema.Field, v *value.Value) bool {
	return v.Is(value.Sensitive) || field != nil && field.Sensitive
}

func (s State) block(block *schema.Block, v *value.Value, hide bool) map[string]any {
	members := make(map[string]any, len(block.Fields))
	for _, field := range block.Fields {
		member := v.Get(field.Name)
		switch {
		case member.IsUnknown() && member.HasPending():
		case member.IsNull() && field.IsBlock && field.IsCollection():
			members[field.Name] = []any{}
		default:
			members[field.Name] = s.node(field.Block, member, hide || isSensitive(field, member))
		}
	}
	return members
}

// node converts v, in which maps are described by block if that is not nil.
func (s State) node(block *schema.Block, v *value.Value, hide bool) any {
	hide = hide || v.Is(value.Sensitive)
	switch v.Kind() {
	case value.KindNull:
		return nil
	case value.KindList:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = s.node(block, item, hide)
		}
		return items
	case value.KindMap:
		if block != nil {
			return s.block(block, v, hide)
		}
		members := make(map[string]any, v.Len())
		for key, member := range v.Members() {
			if !member.IsUnknown() || !member.HasPending() {
				members[key] = s.node(nil, member, hide)
			}
		}
		return members
	default:
		if hide && !s.ShowSensitive && !v.IsUnknown() {
			return Hidden
		}
		return v.Native()
	}
}

type predicate func(*schema.Field, *value.Value) bool

func mirrorBlock(block *schema.Block, v *value.Value, holds predicate) map[string]any {
	members := map[string]any{}
	for key, member := range v.Members() {
		field := block.Field(key)
		var nested *schema.Block
		if field != nil {
			nested = field.Block
		}
		if holds(field, member) {
			members[key] = true
		} else if m := mirror(nested, member, holds); m != false {
			members[key] = m
		}
	}
	return members
}

func mirror(block *schema.Block, v *value.Value, holds predicate) any {
	switch {
	case holds(nil, v):
		return true
	case v.Kind() == value.KindMap:
		return mirrorBlock(block, v, holds)
	case v.Kind() == value.KindList:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = mirror(block, item, holds)
		}
		return items
	default:
		return false
	}
}
