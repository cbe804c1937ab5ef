package report

import (
	"fmt"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/internal/wording"
)

// style is the parameter of an ANSI select graphic rendition sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	grey   style = "90"
)

const (
	snippetLines     = 8
	snippetLineBytes = 300
	narrowestProse   = 30
)

func (s style) bold() style { return bold + ";" + s }

// paint returns one line of text, made visible, in a style.
func (o Options) paint(s style, text string) string {
	text = wording.Visible(text)
	if !o.Color || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// prose returns the lines of text, wrapped to follow a margin of that width.
// An indented line is preformatted, and is not wrapped.
func (o Options) prose(text string, margin int) []string {
	var lines []string
	for _, line := range visibleLines(strings.TrimRight(text, "\n")) {
		if width := o.Width - margin; width >= narrowestProse && !strings.HasPrefix(line, " ") {
			line = wordwrap.WrapString(line, uint(width))
		}
		lines = append(lines, strings.Split(line, "\n")...)
	}
	return lines
}

// labelled returns text as a hanging paragraph beside a label, padded to width.
func (o Options) labelled(s style, label string, width int, text string) []string {
	lines := o.prose(text, width+4)
	for i := range lines {
		lines[i] = o.paint(s, label) + strings.Repeat(" ", max(1, width-len(label))) + lines[i]
		label = ""
	}
	return lines
}

// source returns the lines that point at the instances and code behind a message.
func source(addresses []string, where *translate.Range, snippet *translate.Snippet) []string {
	var lines []string
	if len(addresses) > 0 {
		with := "  with " + listAddresses(addresses, wording.Visible)
		if where != nil {
			with += ","
		}
		lines = append(lines, with)
	}
	if where == nil {
		return lines
	}
	place := fmt.Sprintf("  on %s line %d", where.Filename, where.Start.Line)
	if snippet == nil {
		return append(lines, wording.Visible(place))
	}
	if snippet.Context != "" {
		place += ", in " + snippet.Context
	}
	return append(append(lines, wording.Visible(place+":")), numberedCode(snippet)...)
}

func numberedCode(snippet *translate.Snippet) []string {
	var lines []string
	for i, line := range visibleLines(snippet.Code) {
		if i == snippetLines {
			return append(lines, "      …")
		}
		lines = append(lines, fmt.Sprintf("%4d: %s", snippet.StartLine+i, clip(line, snippetLineBytes)))
	}
	return lines
}

// paragraphs joins the non-empty groups of lines with blank lines.
func paragraphs(groups ...[]string) []string {
	var lines []string
	for _, group := range groups {
		if len(group) > 0 && len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, group...)
	}
	return lines
}

// lines prints each line after a margin.
func (o *output) lines(margin string, lines ...string) {
	for _, line := range lines {
		o.add(strings.TrimRight(margin+line, " ") + "\n")
	}
}

// paragraph prints lines and a blank one after them, or nothing if there are none.
func (o *output) paragraph(lines ...string) {
	if len(lines) > 0 {
		o.lines("", lines...)
		o.add("\n")
	}
}
