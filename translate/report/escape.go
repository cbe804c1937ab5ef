package report

import (
	"strings"
	"unicode/utf8"

	"github.com/tfkube/tfkube/translate/internal/wording"
)

// visibleLines splits text at its line endings, and makes each line visible.
func visibleLines(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = wording.Visible(strings.TrimSuffix(line, "\r"))
	}
	return lines
}

// appendQuoted appends a string literal that JSON and YAML both read as text.
func appendQuoted(buf []byte, text string) []byte {
	buf = append(buf, '"')
	copied := 0
	for i, r := range text {
		if r != '"' && r != '\\' && r != utf8.RuneError && !wording.IsControl(r) {
			continue
		}
		buf = append(buf, text[copied:i]...)
		_, size := utf8.DecodeRuneInString(text[i:])
		copied = i + size
		if r == '"' || r == '\\' {
			buf = append(buf, '\\', byte(r))
		} else {
			buf = wording.AppendEscape(buf, r)
		}
	}
	return append(append(buf, text[copied:]...), '"')
}

// clip cuts text to about limit bytes, at a character's boundary.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
