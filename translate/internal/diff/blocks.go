package diff

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// comparer builds the tree of differences for one change.
type comparer struct {
	root          *schema.Block
	showSensitive bool
	// legacy is set for a type of the plugin SDK, whose states leave out zeros
	// and whose "" Terraform prints as null.
	legacy bool
	// inPlace is set if the planned state grew out of the prior one, and so shares its zeros.
	inPlace bool
	action  plan.Action
	release version.Version
	// imported is set if the prior state comes from a read alone.
	imported bool
	// inNewElement is set inside an element that an update adds to a set.
	inNewElement bool
}

func compare(in Input) *node {
	change := in.Change
	before, after := change.Before, change.After
	switch change.Action {
	case plan.Create:
		before = nil
	case plan.Delete:
		after = nil
	case plan.NoOp, plan.Forget:
		after = before
	}
	c := comparer{
		root:          in.Schema,
		showSensitive: in.ShowSensitive,
		legacy:        in.Schema.IsLegacy(),
		inPlace:       !change.Action.Replaces(),
		action:        change.Action,
		release:       in.Release,
		imported:      in.ImportID != "",
	}
	return c.block(in.Schema, before, after, remarksOn(change))
}

func (c comparer) block(b *schema.Block, before, after *value.Value, about *remarks) *node {
	if c.hides(before, after) {
		c.showSensitive = true
		return &node{op: c.block(b, before, after, nil).op, shape: secretBlock}
	}
	children := c.attributes(b, before, after, about)
	attributes, nestable := len(children), false
	for _, field := range b.Fields {
		if field.IsBlock {
			nestable = nestable || field.IsCollection()
			children = c.appendBlocks(children, field, before.Get(field.Name), after.Get(field.Name), about.at(keyStep(field.Name)))
		}
	}
	n := parent(block, before, after, children)
	n.oneLine = len(children) == 0 && !nestable
	if n.op == added || n.op == removed {
		// These two have no values to compare, so they follow the block.
		for i, child := range children {
			if i < attributes && child.text == writeOnlyText || i >= attributes && child.shape == literal {
				child.op = n.op
			}
		}
	}
	return n
}

// attributes compares the fields of a block or an object that are not blocks.
func (c comparer) attributes(b *schema.Block, before, after *value.Value, about *remarks) []*node {
	var children []*node
	for _, field := range b.Fields {
		step := keyStep(field.Name)
		old, planned := present(before.Get(field.Name)), present(after.Get(field.Name))
		if c.legacy {
			old, planned = c.withZeros(b, field, before, after)
		}
		switch {
		case field.IsBlock:
		case field.WriteOnly:
			children = append(children, (&node{text: writeOnlyText}).under(step))
		case old != nil || planned != nil:
			children = append(children, c.attribute(field, old, planned, about.at(step)).under(step))
		}
	}
	return children
}

func (c comparer) attribute(field *schema.Field, before, after *value.Value, about *remarks) *node {
	if field.Type == schema.Dynamic {
		about = about.withoutForces()
	}
	if field.Sensitive {
		before, after = before.Mark(value.Sensitive), after.Mark(value.Sensitive)
	}
	if c.legacy && field.Type == schema.String {
		before, after = present(blankAsNull(before)), present(blankAsNull(after))
	}
	return c.value(field, before, after, about)
}

// appendBlocks adds a node for each block that a field has on either side.
func (c comparer) appendBlocks(nodes []*node, field *schema.Field, before, after *value.Value, about *remarks) []*node {
	name := keyStep(field.Name)
	add := func(n *node, steps ...value.Step) {
		n.isBlock, n.forces = true, about.forcesReplacement() && n.op != kept
		nodes = append(nodes, n.under(steps...))
	}
	before, after = present(before), present(after)
	switch {
	case before.IsStandIn() || after.IsStandIn():
		add(standIn(before, after), name)
		return nodes
	case after.IsUnknown():
		add(&node{op: edited, text: value.PendingText}, name)
		after = nil
	}
	if field.Type == schema.Object {
		if before != nil || after != nil {
			add(c.block(field.Block, before, after, about), name)
		}
		return nodes
	}
	marks := (before.Marks() | after.Marks()) & value.Sensitive
	for _, p := range pairElements(field, before, after) {
		old, planned, step := before.Index(p.before).Mark(marks), after.Index(p.after).Mark(marks), indexStep(p.index())
		switch {
		case old.IsUnknown() || planned.IsUnknown():
			add(standIn(old, planned), name, step)
		case about == nil && c.action == plan.Update && !c.imported && old != nil && staysAsItIs(old, planned):
			add(&node{shape: block}, name, step) // it is only counted
		default:
			inner := c
			inner.inNewElement = c.inNewElement || c.action == plan.Update && field.Type == schema.Set && old == nil
			n := inner.block(field.Block, old, planned, about.at(step))
			n.oneLine = n.oneLine || inner.inNewElement && len(n.children) == 0
			add(n, name, step)
		}
	}
	return nodes
}

// staysAsItIs reports whether an update surely shows no change in a block. It may fill an empty one: see [comparer.inEmptyBlock].
func staysAsItIs(before, after *value.Value) bool {
	return value.Equal(before, after) && !hasEmptyMap(before)
}

func hasEmptyMap(v *value.Value) bool {
	return v.Kind() == value.KindMap && v.Len() == 0 || slices.ContainsFunc(v.Items(), hasEmptyMap)
}

// present turns a null that keeps its place into none.
func present(v *value.Value) *value.Value {
	if v.IsNull() {
		return nil
	}
	return v
}

func blankAsNull(v *value.Value) *value.Value {
	if v.Kind() == value.KindString && v.Text() == "" {
		return value.Null()
	}
	return v
}
