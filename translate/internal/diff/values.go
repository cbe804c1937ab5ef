package diff

import (
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/wording"
)

// What is printed in place of a value.
const (
	nullText      = "null"
	writeOnlyText = "(write-only attribute)"
)

// value compares an attribute, or a part of one. A nil field is a dynamic
// value. A nil side is absent, which differs from an explicit null.
func (c comparer) value(field *schema.Field, before, after *value.Value, about *remarks) *node {
	var n *node
	switch {
	case c.hides(before, after), c.hidesSet(field, before, after):
		c.showSensitive = true
		n = &node{op: c.value(field, before, after, nil).op, text: value.SensitiveText}
	case before.IsStandIn() || after.IsStandIn():
		n = standIn(before, after)
	case after.IsUnknown() && before.IsNull(), before.IsUnknown():
		n = &node{op: added, text: value.PendingText}
	case after.IsUnknown():
		n = becomes(c.value(field, before, nil, nil), &node{text: value.PendingText})
	case before != nil && after != nil && before.Kind() != after.Kind():
		n = becomes(c.value(field, before, nil, nil), c.value(field, nil, after, nil))
	default:
		n = c.ofOneKind(field, before, after, about)
	}
	return about.annotate(n)
}

func (c comparer) ofOneKind(field *schema.Field, before, after *value.Value, about *remarks) *node {
	if field != nil && field.Type == schema.Dynamic {
		field = nil
	}
	switch kind := max(before.Kind(), after.Kind()); {
	case kind == value.KindString:
		return c.text(before, after)
	case kind == value.KindList:
		return c.list(field, before, after, about)
	case kind != value.KindMap:
		return scalar(before, after, func(v *value.Value) string {
			if v.IsNull() {
				return nullText
			}
			return v.Text()
		})
	case field == nil:
		return parent(object, before, after, c.members(nil, before, after, about))
	case field.Type == schema.Map:
		return parent(mapping, before, after, c.members(field, before, after, about))
	case c.legacy:
		return parent(object, before, after, c.attributes(field.Block, before, after, about))
	default:
		return parent(nested, before, after, c.attributes(field.Block, before, after, about))
	}
}

func scalar(before, after *value.Value, spell func(*value.Value) string) *node {
	switch o := opOf(before, after, before.Text() != after.Text()); o {
	case edited:
		return becomes(&node{text: spell(before)}, &node{text: spell(after)})
	case added:
		return &node{op: o, text: spell(after)}
	default:
		return &node{op: o, text: spell(before)}
	}
}

func (c comparer) members(field *schema.Field, before, after *value.Value, about *remarks) []*node {
	children := make([]*node, 0, max(before.Len(), after.Len()))
	for p := range plan.Pairs(before, after) {
		children = append(children, c.element(field, p.Before, p.After, about, keyStep(p.Key)))
	}
	return children
}

func (c comparer) list(field *schema.Field, before, after *value.Value, about *remarks) *node {
	var pairs []pair
	s := collection
	if field != nil && (field.Type == schema.Set || field.Block != nil && !c.legacy) {
		pairs = pairElements(field, before, after)
	} else {
		s, pairs = sequence, alignItems(field, before, after)
	}
	children := make([]*node, len(pairs))
	for i, p := range pairs {
		children[i] = c.element(field, before.Index(p.before), after.Index(p.after), about, indexStep(p.index()))
	}
	return parent(s, before, after, children)
}

// element compares one member or item of a collection.
func (c comparer) element(of *schema.Field, before, after *value.Value, about *remarks, step value.Step) *node {
	var field *schema.Field
	if of != nil && of.Block != nil {
		field = &schema.Field{Type: schema.Object, Block: of.Block}
	}
	if of != nil && c.legacy {
		before, after = blankAsNull(before), blankAsNull(after)
	}
	return c.value(field, before, after, about.at(step)).under(step)
}

// hides reports whether either side is sensitive. A value that is so on one
// side is likely to be a secret on the other too.
func (c comparer) hides(before, after *value.Value) bool {
	return !c.showSensitive && (before.Is(value.Sensitive) || after.Is(value.Sensitive))
}

// hidesSet is for a set with a sensitive element, which its place in the order would give away.
func (c comparer) hidesSet(field *schema.Field, before, after *value.Value) bool {
	return !c.showSensitive && field != nil && field.Type == schema.Set &&
		(before.Contains(value.Sensitive) || after.Contains(value.Sensitive))
}

// standIn shows a value that cannot be predicted, and so is never said to be edited.
func standIn(before, after *value.Value) *node {
	text := after.Text()
	if !after.IsStandIn() {
		text = before.Text()
	}
	if text == "" {
		text = value.PendingText
	}
	return &node{op: opOf(before, after, false), text: wording.Visible(text)}
}
