package diff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/wording"
)

const (
	indentWidth = 4
	symbolWidth = len("~ ")
	forcesNote  = "# forces replacement"
)

// layout writes lines. A value starts on the last line, after its name.
type layout struct {
	lines []Line
	depth int
	path  value.Path
	// inString counts the strings of JSON that are open, whose parts have no path in the state.
	inString int
}

// style is what a value's surroundings ask of it.
type style struct {
	unfolded bool // show what is kept, too
	toNull   bool // end a removed value with "-> null"
}

func (l *layout) resource(in Input, root *node) {
	first := Line{Text: "resource " + strconv.Quote(in.Type) + " " + strconv.Quote(in.Name) + " "}
	switch in.Change.Action {
	case plan.NoOp:
		first.Indent = 4
	case plan.Create:
		first.Indent, first.Symbol = 2, "+"
	case plan.Update:
		first.Indent, first.Symbol = 2, "~"
	case plan.Delete:
		first.Indent, first.Symbol = 2, "-"
	case plan.Forget:
		first.Indent, first.Symbol = 1, "."
	case plan.DeleteCreate:
		first.Symbol = "-/+"
	case plan.CreateDelete:
		first.Symbol = "+/-"
	}
	l.lines = append(l.lines, first)
	l.value(root, style{unfolded: in.ImportID != ""})
}

// start begins a line at the current depth.
func (l *layout) start(o op, text string) {
	line := Line{Indent: (l.depth + 1) * indentWidth, Text: text, Attribute: l.path}
	if o != kept {
		line.Indent -= symbolWidth
		line.Symbol = [...]string{added: "+", removed: "-", edited: "~"}[o]
	}
	l.lines = append(l.lines, line)
}

func (l *layout) write(text string) { l.lines[len(l.lines)-1].Text += text }

func (l *layout) note(note string) { l.lines[len(l.lines)-1].Note = note }

func (l *layout) noteForces(n *node) {
	if n.forces {
		l.note(forcesNote)
	}
}

// comment adds a line, one level in, that is only a note.
func (l *layout) comment(note string) {
	l.lines = append(l.lines, Line{Indent: (l.depth + 2) * indentWidth, Note: note})
}

// warn is like comment, but lines the note up with the symbols.
func (l *layout) warn(note string) {
	l.comment(note)
	l.lines[len(l.lines)-1].Indent -= symbolWidth
}

func (l *layout) blank() { l.lines = append(l.lines, Line{}) }

// hidden says how many unchanged things are left out, if any.
func (l *layout) hidden(count int, noun string) {
	if count > 0 {
		l.comment("# (" + wording.Count(count, "unchanged "+noun) + " hidden)")
	}
}

// child writes a value one level in, between a label and an ending.
func (l *layout) child(n *node, label, ending string, s style) {
	outer := l.path
	if l.inString == 0 {
		l.path = append(slices.Clip(outer), n.at...)
	}
	for _, warning := range n.warning {
		l.warn(warning)
	}
	l.depth++
	l.start(n.op, label)
	l.value(n, s)
	l.write(ending)
	l.depth--
	l.path = outer
}

func (l *layout) value(n *node, s style) {
	switch n.shape {
	case literal:
		l.write(n.text)
		l.noteForces(n)
	case transition:
		l.value(n.children[0], style{unfolded: s.unfolded})
		l.write(" -> ")
		l.value(n.children[1], style{unfolded: s.unfolded})
		l.noteForces(n)
	case heredoc:
		l.enclose(n, "<<-EOT", "EOT", func() {
			for _, line := range n.children {
				l.child(line, "", "", style{})
			}
		})
	case encoded:
		l.encoded(n, s)
	case sequence, collection:
		l.enclose(n, "[", "]", func() { l.items(n, s) })
	case mapping, object, nested:
		l.enclose(n, "{", "}", func() { l.members(n, n.children, s) })
	case block:
		l.enclose(n, "{", "}", func() { l.body(n, s) })
	case secretBlock:
		l.enclose(n, "{", "}", func() {
			l.warn("# At least one attribute in this block is (or was) sensitive,")
			l.warn("# so its contents will not be displayed.")
		})
	}
	if s.toNull && n.op == removed && n.text != nullText {
		l.write(" -> null")
	}
}

// enclose writes content between brackets, which share a line if there is none.
func (l *layout) enclose(n *node, opening, closing string, content func()) {
	l.write(opening)
	l.noteForces(n)
	if n.oneLine || len(n.children) == 0 && n.shape != block && n.shape != secretBlock {
		l.write(closing)
		return
	}
	content()
	l.start(kept, closing)
}

func (l *layout) encoded(n *node, s style) {
	content := *n.children[0]
	respaced := n.op == edited && content.op == kept
	l.write("jsonencode(")
	switch {
	case respaced && n.forces:
		l.note("# whitespace changes force replacement")
	case respaced:
		l.note("# whitespace changes")
	}
	if n.op != edited {
		content.op = kept // the symbol is on the line above
	}
	empty := len(content.children) == 0
	if empty {
		l.value(&content, style{})
		l.write(")")
	} else {
		l.inString++
		l.child(&content, "", "", style{unfolded: s.unfolded || respaced})
		l.inString--
	}
	if !respaced {
		l.noteForces(n)
	}
	if !empty {
		l.start(kept, ")")
	}
}

// items writes the elements of a list or a set. A list keeps one unchanged
// neighbour on each side of a change.
func (l *layout) items(n *node, s style) {
	changes := func(i int) bool { return i >= 0 && i < len(n.children) && n.children[i].op != kept }
	folded := 0
	for i, item := range n.children {
		if !s.unfolded && !changes(i) && (n.shape != sequence || !changes(i-1) && !changes(i+1)) {
			folded++
			continue
		}
		if n.shape == sequence {
			l.hidden(folded, "element")
			folded = 0
		}
		l.child(item, "", ",", style{unfolded: s.unfolded || item.op == kept})
	}
	l.hidden(folded, "element")
}

// members writes the members of a map or an object, or the attributes of a block, aligned.
func (l *layout) members(n *node, members []*node, s style) {
	labels, width := make([]string, len(members)), 0
	for i, member := range members {
		labels[i] = label(member.name(), n.shape == mapping)
		width = max(width, min(len(labels[i]), maxAlignment))
	}
	toNull := n.shape == block || n.shape == nested || n.shape == mapping && n.op != removed
	folded := 0
	for i, member := range members {
		unfolded := s.unfolded || n.shape != mapping && identifies(member.name())
		if member.op == kept && !unfolded {
			folded++
			continue
		}
		padding := strings.Repeat(" ", max(0, width-len(labels[i])))
		l.child(member, labels[i]+padding+" = ", "", style{unfolded: unfolded, toNull: toNull})
	}
	if n.shape == mapping {
		l.hidden(folded, "element")
	} else {
		l.hidden(folded, "attribute")
	}
}

// body writes the attributes of a block, and then its blocks.
func (l *layout) body(n *node, s style) {
	attributes := len(n.children)
	if first := slices.IndexFunc(n.children, func(child *node) bool { return child.isBlock }); first >= 0 {
		attributes = first
	}
	l.members(n, n.children[:attributes], s)
	folded, last := 0, ""
	for _, child := range n.children[attributes:] {
		if child.op == kept && !s.unfolded {
			folded++
			continue
		}
		if attributes > 0 && child.name() != last {
			l.blank()
		}
		last = child.name()
		l.child(child, last+" ", "", style{unfolded: s.unfolded})
	}
	if folded > 0 {
		l.blank()
		l.hidden(folded, "block")
	}
}
