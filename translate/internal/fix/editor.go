package fix

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/syntax"
)

// editor gathers the edits of one fix, in the layout of the text around them.
// After an edit that cannot be made, it has no result.
type editor struct {
	*syntax.Index
	installed func(filename string) bool
	edits     Edits
	failed    bool
}

func (e *editor) fail() { e.failed = true }

func (e *editor) result() Edits {
	if e.failed || len(e.edits) == 0 {
		return nil
	}
	return e.edits
}

func (e *editor) replace(at hcl.Range, text string) {
	e.splice(at.Filename, at.Start.Byte, at.End.Byte, text)
}

func (e *editor) splice(filename string, start, end int, text string) {
	if bytes.Contains(e.Source(filename), []byte("\r\n")) {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	if e.installed(filename) || !e.edits.Merge(Edits{filename: []udiff.Edit{{Start: start, End: end, New: text}}}) {
		e.fail()
	}
}

func (e *editor) insert(filename string, at int, text string) { e.splice(filename, at, at, text) }

// addAttribute writes a line after the block's last attribute, or else at its top.
func (e *editor) addAttribute(block *hclsyntax.Block, text string) {
	after := block.OpenBraceRange
	for _, attribute := range block.Body.Attributes {
		if attribute.SrcRange.End.Byte > after.End.Byte {
			after = attribute.SrcRange
		}
	}
	e.addWithin(block.OpenBraceRange, after, block.CloseBraceRange, text)
}

// addBlock writes a nested block at the end of block.
func (e *editor) addBlock(block *hclsyntax.Block, text string) {
	e.addWithin(block.OpenBraceRange, e.lastBefore(block.CloseBraceRange), block.CloseBraceRange, text)
}

// addMember writes a member at the end of an object expression.
func (e *editor) addMember(object *hclsyntax.ObjectConsExpr, text string) {
	closing := lastByte(object.SrcRange)
	switch {
	case object.OpenRange.Start.Line != closing.Start.Line:
		e.addWithin(object.OpenRange, e.lastBefore(closing), closing, text)
	case len(object.Items) == 0:
		e.addWithin(object.OpenRange, object.OpenRange, closing, text)
	default:
		e.insert(closing.Filename, object.Items[len(object.Items)-1].ValueExpr.Range().End.Byte, ", "+text)
	}
}

// addItem writes an item at the end of a list expression.
func (e *editor) addItem(list *hclsyntax.TupleConsExpr, text string) {
	if len(list.Exprs) == 0 {
		e.insert(list.SrcRange.Filename, list.OpenRange.End.Byte, text)
		return
	}
	last, gap := list.Exprs[len(list.Exprs)-1].Range(), " "
	if last.Start.Line != list.OpenRange.Start.Line {
		gap = "\n" + e.indentAt(last)
	}
	e.insert(last.Filename, last.End.Byte, ","+gap+text)
}

// addWithin writes text on lines of its own between two braces, below the line on
// which after ends. Each tab in text stands for one level of indentation.
func (e *editor) addWithin(opening, after, closing hcl.Range, text string) {
	name, source, outer := opening.Filename, e.Source(opening.Filename), e.indentAt(opening)
	unit := e.indentUnit(name)
	text = strings.NewReplacer("\n", "\n"+outer+unit, "\t", unit).Replace(text)
	if opening.Start.Line != closing.Start.Line {
		e.insert(name, min(lineEnd(source, after.End.Byte), closing.Start.Byte), "\n"+outer+unit+text)
		return
	}
	// A block on one line can hold only one attribute, so it is opened up.
	inside := source[opening.End.Byte:closing.Start.Byte]
	start, end := closing.Start.Byte-len(bytes.TrimLeft(inside, " \t")), e.lastBefore(closing).End.Byte
	if start < end {
		e.splice(name, opening.End.Byte, start, "\n"+outer+unit)
	}
	e.splice(name, end, closing.Start.Byte, "\n"+outer)
	e.insert(name, closing.Start.Byte, unit+text+"\n"+outer)
}

// addAfter writes top-level blocks below the line on which at ends.
func (e *editor) addAfter(at hcl.Range, text string) {
	e.insert(at.Filename, lineEnd(e.Source(at.Filename), at.End.Byte), "\n\n"+text)
}

// split repeats a block once for each block in it, by rank. Each takes the comments above it along.
func (e *editor) split(block *hclsyntax.Block, rank func(*hclsyntax.Block) int) {
	name := block.TypeRange.Filename
	source, nested := e.Source(name), slices.Clone(block.Body.Blocks)
	first := lineEnd(source, block.OpenBraceRange.End.Byte)
	texts, end := map[*hclsyntax.Block]string{}, first
	for _, b := range nested {
		start := end
		end = lineEnd(source, b.CloseBraceRange.End.Byte)
		texts[b] = string(source[start:end])
	}
	slices.SortStableFunc(nested, func(a, b *hclsyntax.Block) int { return rank(a) - rank(b) })
	var parts []string
	for _, b := range nested {
		parts = append(parts, "\n"+strings.TrimLeft(texts[b], "\r\n"))
	}
	indent := e.indentAt(block.TypeRange)
	e.splice(name, first, end, strings.Join(parts, "\n"+indent+"}\n"+indent+block.Type+" {"))
}

// remove deletes an attribute, block or member, and its lines if nothing else is on them.
func (e *editor) remove(at hcl.Range) {
	source := e.Source(at.Filename)
	start, end := at.Start.Byte, at.End.Byte
	if rest := bytes.TrimLeft(source[end:], " \t"); bytes.HasPrefix(rest, []byte(",")) {
		end = len(source) - len(rest) + 1
	}
	first, last := lineStart(source, start), lineEnd(source, end)
	if len(bytes.TrimSpace(source[first:start]))+len(bytes.TrimSpace(source[end:last])) == 0 {
		start, end = first, last+bytes.IndexByte(source[last:], '\n')+1
	} else {
		before := bytes.TrimRight(source[:start], " \t")
		if end == at.End.Byte {
			before = bytes.TrimSuffix(before, []byte(","))
		}
		start = len(before)
	}
	e.splice(at.Filename, start, end, "")
}

// lastBefore returns the last character before at that is not white space.
func (e *editor) lastBefore(at hcl.Range) hcl.Range {
	at.End.Byte = len(bytes.TrimRight(e.Source(at.Filename)[:at.Start.Byte], " \t\r\n"))
	return at
}

func (e *editor) indentAt(at hcl.Range) string {
	source := e.Source(at.Filename)
	line := source[lineStart(source, at.Start.Byte):]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// indentUnit returns the indentation of the first nested line of a file.
func (e *editor) indentUnit(filename string) string {
	for _, block := range e.Body(filename).Blocks {
		for _, nested := range block.Body.Blocks {
			if unit := e.indentAt(nested.TypeRange); unit != "" {
				return unit
			}
		}
	}
	return "  "
}

func lastByte(r hcl.Range) hcl.Range {
	r.Start = r.End
	r.Start.Byte--
	return r
}

func lineStart(source []byte, at int) int { return bytes.LastIndexByte(source[:at], '\n') + 1 }

// lineEnd returns the place of the line ending that follows at.
func lineEnd(source []byte, at int) int {
	if i := bytes.IndexAny(source[at:], "\r\n"); i >= 0 {
		return at + i
	}
	return len(source)
}
