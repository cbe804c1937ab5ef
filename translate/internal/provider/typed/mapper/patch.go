package mapper

import (
	"reflect"

	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Patch replaces one field of the struct that obj points to, as a JSON patch
// does. The path leads through single blocks to an attribute of the planned
// state. An unset attribute is sent as its zero, and the rules that would leave
// it out of a whole request play no part.
func (m *Mapper) Patch(block *schema.Block, planned *value.Value, obj any, context Context, path value.Path) error {
	e := expansion{walk: walk{m, context, obj}}
	t, ok := e.target(block, planned, path)
	if !ok {
		return nil
	}
	return within(e.replace(t), path...)
}

// PatchEntries is [Mapper.Patch] for a map whose keys are sent one by one, so
// that those the state does not know survive. If the state knows none, the whole
// map is replaced.
func (m *Mapper) PatchEntries(block *schema.Block, planned *value.Value, obj any, context Context, path value.Path) error {
	e := expansion{walk: walk{m, context, obj}}
	t, ok := e.target(block, planned, path)
	if !ok {
		return nil
	}
	known := context.State.At(path)
	if known.Len() == 0 {
		return within(e.replace(t), path...)
	}
	field := t.owner.FieldByIndex(t.index)
	for _, name := range known.Keys() {
		key := reflect.ValueOf(name)
		switch {
		case !t.node.Get(name).IsNull():
		case field.MapIndex(key).IsValid():
			field.SetMapIndex(key, reflect.Value{})
		default:
			return Unpatchable("removes a key that the object does not have", path.Key(name))
		}
	}
	return within(e.entries(t.attribute, field, t.node), path...)
}

// Unpatchable is the server's answer to a JSON patch that does not fit the
// object. The flaw completes the sentence "The provider's patch".
func Unpatchable(flaw string, attribute value.Path) error {
	return &resource.Error{
		Summary:   "the server rejected our request due to an error in our request",
		Detail:    "The provider's patch " + flaw + ".",
		Attribute: attribute,
	}
}

// target is the attribute at the end of a patch's path, and the struct that holds its field.
type target struct {
	*attribute
	owner reflect.Value
	node  node
}

func (e *expansion) target(block *schema.Block, planned *value.Value, path value.Path) (t target, ok bool) {
	t = target{owner: reflect.ValueOf(e.object).Elem(), node: node{Value: planned, prior: e.context.State}}
	b := e.bind(block, t.owner.Type())
	for _, step := range path {
		if step.IsIndex {
			b, t.owner, t.node = e.below(t.attribute), filled(t.owner.FieldByIndex(t.index)), t.node.item(step.Index, -1)
			continue
		}
		if t.attribute = b.byName[step.Key]; t.attribute == nil || t.shape == unbound {
			return t, false
		}
		t.node = t.node.member(t.attribute, t.node.Get(step.Key))
	}
	return t, true
}

func (e *expansion) replace(t target) error {
	field := t.owner.FieldByIndex(t.index)
	field.SetZero()
	field = filled(field)
	switch {
	case !isSet(t.node.Value):
		return nil
	case t.shape == oneScalar:
		return e.encode(t.attribute, field, t.node.Value)
	default:
		return e.fill(t.attribute, t.owner, t.node)
	}
}
