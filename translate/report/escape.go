package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isControl reports whether r could drive a terminal, reorder what a reader
// sees, or end a line or a stream in YAML. Each such rune fits in \uXXXX.
func isControl(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	switch r {
	case 0x2028, 0x2029, 0xfeff, 0xfffe, 0xffff:
		return true
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

func appendEscape(buf []byte, r rune) []byte {
	switch r {
	case '\n':
		return append(buf, `\n`...)
	case '\r':
		return append(buf, `\r`...)
	case '\t':
		return append(buf, `\t`...)
	}
	return fmt.Appendf(buf, `\u%04x`, r)
}

// visible returns text as one line, with every control but the tab spelled out.
func visible(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isControl) {
		return text
	}
	var buf []byte
	for _, r := range text {
		if isControl(r) && r != '\t' {
			buf = appendEscape(buf, r)
		} else {
			buf = utf8.AppendRune(buf, r)
		}
	}
	return string(buf)
}

// visibleLines splits text at its line endings, and makes each line [visible].
func visibleLines(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = visible(strings.TrimSuffix(line, "\r"))
	}
	return lines
}

// appendQuoted appends a string literal that JSON and YAML both read as text.
func appendQuoted(buf []byte, text string) []byte {
	buf = append(buf, '"')
	copied := 0
	for i, r := range text {
		if r != '"' && r != '\\' && r != utf8.RuneError && !isControl(r) {
			continue
		}
		buf = append(buf, text[copied:i]...)
		_, size := utf8.DecodeRuneInString(text[i:])
		copied = i + size
		if r == '"' || r == '\\' {
			buf = append(buf, '\\', byte(r))
		} else {
			buf = appendEscape(buf, r)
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
