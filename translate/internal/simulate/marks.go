package simulate

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// carried are the marks that a value keeps on its way through the cluster.
const carried = value.Sensitive | value.MadeUp | value.Unpredictable

func (c *Change) settle(state, source *value.Value) *value.Value {
	return settle(c.Type.Schema(), c.Cluster, state, source)
}

// settle gives a state that the provider has just read the marks that API
// objects cannot hold. source is the configuration or the previous state.
func settle(block *schema.Block, c *cluster.Cluster, state, source *value.Value) *value.Value {
	return markSensitiveFields(block, markInvented(c, inherit(state, source, carried), source))
}

// inherit copies marks and stand-ins from source to the same paths in state.
func inherit(state, source *value.Value, marks value.Mark) *value.Value {
	if state == nil || state == source || !source.Contains(marks) {
		return state
	}
	state = inheritByPath(state, source, marks)
	if secrets := source.SensitiveTexts(); len(secrets) > 0 {
		state = inheritByText(state, source, textSet{}.with(secrets))
	}
	return state
}

func inheritByPath(state, source *value.Value, marks value.Mark) *value.Value {
	switch {
	case !source.Contains(marks):
		return state
	case isStandIn(source) && marks&value.Unpredictable != 0:
		return source
	}
	if marks&value.Unpredictable != 0 {
		state = withStandInItems(state, source)
	}
	state = state.MapItems(func(step value.Step, child *value.Value) *value.Value {
		return inheritByPath(child, source.Child(step), marks)
	})
	if state.Kind() == value.KindMap && marks&value.Unpredictable != 0 {
		for key, member := range source.Members() {
			if state.Get(key) == nil && (isStandIn(member) || member.Kind() == value.KindList && slices.ContainsFunc(member.Items(), isStandIn)) {
				state = state.With(key, member)
			}
		}
	}
	return state.Mark(source.Marks() & marks &^ value.Unpredictable)
}

func isStandIn(v *value.Value) bool { return v.IsUnknown() && v.Is(value.Unpredictable) }

// withStandInItems puts back the stand-ins for blocks, which the provider cannot send.
func withStandInItems(list, source *value.Value) *value.Value {
	if list.Kind() != value.KindList || list.Len() >= source.Len() {
		return list
	}
	items := slices.Clone(list.Items())
	for i, item := range source.Items() {
		if isStandIn(item) && len(items) < source.Len() {
			items = slices.Insert(items, min(i, len(items)), item)
		}
	}
	return value.List(items...).Mark(list.Marks())
}

// hasStandInBlock reports whether some of a configuration's blocks are unknown.
func hasStandInBlock(block *schema.Block, config *value.Value) (found bool) {
	config.Walk(func(path value.Path, v *value.Value) bool {
		if field := block.FieldAt(path); isStandIn(v) && field != nil && field.IsBlock {
			found = true
		}
		return v.Contains(value.Unpredictable)
	})
	return found
}

// inheritByText marks the sensitive values that come back at another path: in
// the id, in a reordered set, or where the server copied them.
func inheritByText(state, source *value.Value, secrets textSet) *value.Value {
	if state.Is(value.Sensitive) {
		return state
	}
	if text := state.Text(); text != "" && text != source.Text() && state.Kind() != value.KindBool {
		if secrets.revealedBy(text) {
			return state.Mark(value.Sensitive)
		}
	}
	return state.MapItems(func(step value.Step, child *value.Value) *value.Value {
		return inheritByText(child, source.Child(step), secrets)
	})
}

type textSet map[string]bool

func (s textSet) with(texts []string) textSet {
	for _, text := range texts {
		s[text] = true
	}
	return s
}

// revealedBy reports whether text is in the set, or is an id such as namespace/name that holds a member.
func (s textSet) revealedBy(text string) bool {
	namespace, name, _ := strings.Cut(text, "/")
	return s[text] || s[namespace] || s[name]
}

// markInvented marks what the cluster made up, or derived from a stand-in.
func markInvented(c *cluster.Cluster, state, source *value.Value) *value.Value {
	text := state.Text()
	switch {
	case text == "":
		return state.MapItems(func(step value.Step, child *value.Value) *value.Value {
			return markInvented(c, child, source.Child(step))
		})
	case text == source.Text() || state.IsUnknown() || state.Kind() == value.KindBool:
		return state
	case value.MentionsStandIn(text):
		return state.AsStandIn()
	case c.MadeUp(text):
		return state.Mark(value.MadeUp)
	}
	return state
}

// markSensitiveFields marks the attributes that the schema calls sensitive, such as a Secret's data.
func markSensitiveFields(block *schema.Block, state *value.Value) *value.Value {
	return state.MapItems(func(step value.Step, member *value.Value) *value.Value {
		if field := block.Field(step.Key); field != nil && field.Sensitive {
			return member.Mark(value.Sensitive)
		}
		return member
	})
}

// withUnknowns returns an instance's configuration with every computed field
// that it leaves unset as an unknown: for good, or until the apply.
func withUnknowns(block *schema.Block, inst *config.Instance, forGood bool) *value.Value {
	var fill func(*schema.Block, *value.Value, value.Path) *value.Value
	fill = func(block *schema.Block, v *value.Value, path value.Path) *value.Value {
		if v.Kind() != value.KindMap {
			return v.MapItems(func(step value.Step, item *value.Value) *value.Value {
				return fill(block, item, path.Index(step.Index))
			})
		}
		for _, field := range block.Fields {
			switch member := v.Get(field.Name); {
			case member != nil && field.Block != nil:
				v = v.With(field.Name, fill(field.Block, member, path.Key(field.Name)))
			case member != nil:
			case field.Default != nil:
				v = v.With(field.Name, field.Default)
			case field.Computed && forGood:
				v = v.With(field.Name, value.StandIn(inst.Address.String()+"."+path.Key(field.Name).String()))
			case field.Computed:
				v = v.With(field.Name, value.Unknown())
			}
		}
		return v
	}
	return markSensitiveFields(block, fill(block, inst.Config, nil))
}

// SourceOf returns where path is written or, if it is not, the nearest block around it.
func SourceOf(inst *config.Instance, path value.Path) *hcl.Range {
	source, node := &inst.Range, inst.Config
	for _, step := range path {
		if node = node.Child(step); node.Source() != nil {
			source = node.Source()
		}
	}
	return source
}
