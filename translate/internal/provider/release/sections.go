package release

import (
	"iter"
	"strings"
)

// sections is text made of a heading line, indented lines and a blank line, over
// and over, sorted by heading. Being sorted, it needs no index.
type sections string

const sectionEnd = "\n\n"

// find returns the lines under a heading, or "".
func (s sections) find(heading string) string {
	text := string(s)
	for text != "" {
		start := 0 // of the first section after the middle, or else of the very first
		if _, later, _ := strings.Cut(text[len(text)/2:], sectionEnd); later != "" {
			start = len(text) - len(later)
		}
		section, rest, _ := strings.Cut(text[start:], sectionEnd)
		switch found, body, _ := strings.Cut(section, "\n"); {
		case found == heading:
			return body
		case found < heading:
			text = rest
		default:
			text = text[:start]
		}
	}
	return ""
}

// all iterates over the headings and the lines under them.
func (s sections) all() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for section := range strings.SplitSeq(string(s), sectionEnd) {
			if heading, body, _ := strings.Cut(section, "\n"); heading != "" && !yield(heading, body) {
				return
			}
		}
	}
}
