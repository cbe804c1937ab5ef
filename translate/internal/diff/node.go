package diff

import "github.com/tfkube/tfkube/translate/internal/value"

// op is what happens to a value.
type op uint8

const (
	kept op = iota
	added
	removed
	edited
)

// shape is how a value is shown.
type shape uint8

const (
	literal     shape = iota // text
	transition               // one child turns into the other
	heredoc                  // children are lines
	encoded                  // a string of JSON; the child is what it encodes
	sequence                 // a list, whose changes are shown with their neighbours
	collection               // a set, or a list of nested attributes
	mapping                  // a map, with quoted keys
	object                   // an object in a dynamic or computed value
	nested                   // an object of nested attributes
	block                    // children are attributes, then blocks
	secretBlock              // a block whose content is hidden
)

// node is the difference between two values.
type node struct {
	op       op
	shape    shape
	text     string
	children []*node

	// at leads from the parent to the node. It is empty inside a string.
	at value.Path
	// isBlock is set on the nested blocks among a block's children.
	isBlock bool
	// forces is set if the change forces replacement.
	forces bool
	// warning holds comments that go above the value.
	warning []string
	// oneLine is set on a block that has nothing in it, and could have no blocks.
	oneLine bool
}

func (n *node) name() string { return n.at[0].Key }

func (n *node) under(steps ...value.Step) *node {
	n.at = steps
	return n
}

// opOf tells what happens to a value, given whether it differs if both sides have it.
func opOf(before, after *value.Value, differs bool) op {
	switch {
	case before == nil && after != nil:
		return added
	case before != nil && after == nil:
		return removed
	case differs:
		return edited
	default:
		return kept
	}
}

// parent returns a node that changes if any of its children does.
func parent(s shape, before, after *value.Value, children []*node) *node {
	differs := false
	for _, child := range children {
		differs = differs || child.op != kept
	}
	return &node{op: opOf(before, after, differs), shape: s, children: children}
}

func becomes(before, after *node) *node {
	return &node{op: edited, shape: transition, children: []*node{before, after}}
}

func keyStep(key string) value.Step { return value.Step{Key: key} }

func indexStep(i int) value.Step { return value.Step{Index: i, IsIndex: true} }
