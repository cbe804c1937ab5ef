package web

import "unicode/utf8"

// tokenLimit bounds the cost of parsing a body, which is hundreds of bytes for each
// token and little for each byte. So a body may be large only if much of it is words.
func (l Limits) tokenLimit() int { return max(1<<20, l.BodyBytes/5*2) }

// countTokens returns at least the number of tokens in source, without the cost of
// making them. A run of letters or of digits is one, as is any other character but a space.
func countTokens(source []byte) (tokens int) {
	const other, space, letter, digit = 0, 1, 2, 3
	previous := other
	for len(source) > 0 {
		r, size := utf8.DecodeRune(source)
		class := other
		switch {
		case r == ' ':
			class = space
		case 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z':
			class = letter
		case '0' <= r && r <= '9':
			class = digit
		}
		if class == other || class != space && class != previous {
			tokens++
		}
		previous, source = class, source[size:]
	}
	return tokens
}
