package plan

import (
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Framework plans a resource type that is built on the plugin framework, in
// which null differs from zero. If nothing changes, planned is prior itself.
// Otherwise every computed attribute that config leaves out is unknown.
func Framework(block *schema.Block, prior, config *value.Value) (planned *value.Value, replace []value.Path) {
	if prior == nil {
		return complete(block, nil, config, forget), nil
	}
	if exact.sameBlock(block, prior, complete(block, prior, config, remember)) {
		return prior, nil
	}
	planned = complete(block, prior, config, forget)
	return planned, replacements(block, prior, planned, nil)
}

// The two ways to fill in a computed attribute, given its prior value.
func remember(old *value.Value) *value.Value { return old }
func forget(*value.Value) *value.Value       { return unknown }

// complete fills in the defaults and the computed attributes of an object.
func complete(block *schema.Block, old, configured *value.Value, compute func(*value.Value) *value.Value) *value.Value {
	if configured.Kind() != value.KindMap {
		return configured
	}
	var members []value.Member
	for _, field := range block.Fields {
		before, planned := old.Get(field.Name), configured.Get(field.Name)
		switch {
		case field.WriteOnly:
			continue
		case planned.IsNull() && field.Default != nil:
			planned = field.Default.Mark(value.Defaulted)
		case planned.IsNull() && field.Computed:
			planned = compute(before)
		case field.Type == schema.Object:
			planned = complete(field.Block, before, planned, compute)
		case field.Block != nil:
			planned = planned.MapItems(func(step value.Step, item *value.Value) *value.Value {
				return complete(field.Block, before.Child(step), item, compute)
			})
		}
		members = append(members, value.Member{Key: field.Name, Value: planned})
	}
	return like(configured, value.Map(members...))
}

// replacements lists the changed attributes of a planned object that force replacement.
func replacements(block *schema.Block, old, planned *value.Value, path value.Path) (replace []value.Path) {
	if planned.Kind() != value.KindMap {
		return nil
	}
	for pair := range Pairs(old, planned) {
		field := block.Field(pair.Key)
		switch {
		case field == nil || exact.same(field, pair.Before, pair.After):
		case field.ForceNew:
			replace = append(replace, path.Key(pair.Key))
		case field.Type == schema.Object:
			replace = append(replace, replacements(field.Block, pair.Before, pair.After, path.Key(pair.Key))...)
		case field.Type == schema.List && field.Block != nil:
			for i, item := range pair.After.Items() {
				replace = append(replace, replacements(field.Block, pair.Before.Index(i), item, path.Key(pair.Key).Index(i))...)
			}
		}
	}
	return replace
}
