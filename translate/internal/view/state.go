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
func (s State) Values() map[string]any { return s.block(s.Schema, s.Value) }

// Unknown mirrors the values that are known only after apply.
func (s State) Unknown() map[string]any { return s.mirrorBlock(s.Schema, s.Value, knownAfterApply) }

// Sensitive mirrors the sensitive values.
func (s State) Sensitive() map[string]any { return s.mirrorBlock(s.Schema, s.Value, isSensitive) }

func knownAfterApply(_ *schema.Field, v *value.Value) bool { return v.IsPending() }

func isSensitive(field *schema.Field, v *value.Value) bool {
	return v.Is(value.Sensitive) || field != nil && field.Sensitive
}

func (s State) block(block *schema.Block, v *value.Value) map[string]any {
	members := make(map[string]any, len(block.Fields))
	for _, field := range block.Fields {
		switch member := v.Get(field.Name); {
		case knownAfterApply(field, member):
		case member.IsNull() && field.IsBlock && field.IsCollection():
			members[field.Name] = []any{}
		case field.Sensitive:
			members[field.Name] = s.node(field, member.Mark(value.Sensitive))
		default:
			members[field.Name] = s.node(field, member)
		}
	}
	return members
}

// node converts the value of a field, or a part of it.
func (s State) node(field *schema.Field, v *value.Value) any {
	switch {
	case v.IsNull() || knownAfterApply(nil, v):
		return nil
	case v.Is(value.Sensitive) && !s.ShowSensitive:
		return value.SensitiveText
	case v.Kind() == value.KindList:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			if items[i] = s.node(field, item); items[i] == nil && item.Kind() == value.KindMap {
				items[i] = map[string]any{} // an item is there, even with nothing set
			}
		}
		return items
	case v.Kind() != value.KindMap:
		return v.Native()
	case field.Block != nil:
		return s.block(field.Block, v)
	}
	members, set := make(map[string]any, v.Len()), v.Len() == 0 || field.Type != schema.Dynamic
	for key, member := range v.Members() {
		if !knownAfterApply(nil, member) {
			members[key] = s.node(field, member)
			set = set || members[key] != nil
		}
	}
	if !set {
		return nil // a manifest's object spells out every field of a struct that is not there
	}
	return members
}

type predicate func(*schema.Field, *value.Value) bool

func (s State) mirrorBlock(block *schema.Block, v *value.Value, holds predicate) map[string]any {
	members := map[string]any{}
	for key, member := range v.Members() {
		field := block.Field(key)
		var nested *schema.Block
		if field != nil {
			nested = field.Block
		}
		if holds(field, member) {
			members[key] = true
		} else if m := s.mirror(nested, member, holds); m != false {
			members[key] = m
		}
	}
	return members
}

func (s State) mirror(block *schema.Block, v *value.Value, holds predicate) any {
	switch {
	case holds(nil, v):
		return true
	case v.Is(value.Sensitive) && !s.ShowSensitive:
		return false // its keys are hidden too
	case v.Kind() == value.KindMap:
		return s.mirrorBlock(block, v, holds)
	case v.Kind() == value.KindList:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = s.mirror(block, item, holds)
		}
		return items
	default:
		return false
	}
}
