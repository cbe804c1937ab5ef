package config

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/value"
)

// Masked returns a whole file hidden as in a snippet, with the same lines, or nil.
func (c *Config) Masked(filename string) []byte {
	found := c.hidden()
	return c.sources[filename].masked(found.spans, found.suspected)
}

// Masked is [Config.Masked] for the tfvars files too.
func (p *Program) Masked(filename string) []byte {
	if src := p.inputs[filename]; src != nil {
		return src.masked(p.hidden(), p.config.hidden().suspected)
	}
	return p.config.Masked(filename)
}

// masked hides the literals that overlap the spans. In a file that could not be
// understood it hides all of them, if secrets are suspected.
func (s *source) masked(hidden spans, suspected bool) []byte {
	if s == nil {
		return nil
	}
	everywhere := !s.understood && suspected
	if !everywhere && len(hidden[s.name]) == 0 {
		return s.data
	}
	return s.maskedData.get(func() []byte {
		literals := s.nativeLiterals
		if s.isJSON() {
			literals = s.jsonLiterals
		}
		var out []byte
		done, joined := 0, false
		for _, literal := range literals() {
			if !everywhere && !hidden.overlap(literal) {
				continue
			}
			joined = joined && done == literal.Start.Byte
			out = append(out, s.data[done:literal.Start.Byte]...)
			for line := range bytes.Lines(literal.SliceBytes(s.data)) {
				text := bytes.TrimRight(line, "\r\n")
				if !joined && len(text) > 0 {
					out = append(out, value.SensitiveText...)
				}
				out, joined = append(out, line[len(text):]...), len(text) == len(line)
			}
			done = literal.End.Byte
		}
		return append(out, s.data[done:]...)
	})
}

// nativeLiterals lists the text of strings and the numbers, apart from labels, keys and indexes.
func (s *source) nativeLiterals() (literals []hcl.Range) {
	tokens, _ := hclsyntax.LexConfig(s.data, s.name, hcl.InitialPos) // a broken file has tokens too
	kind := func(i int) hclsyntax.TokenType {
		if i < 0 || i >= len(tokens) {
			return hclsyntax.TokenNil
		}
		return tokens[i].Type
	}
	isIndex := func(before int) bool {
		return kind(before) == hclsyntax.TokenOBrack && (kind(before-1) == hclsyntax.TokenIdent || kind(before-1) == hclsyntax.TokenCBrack) &&
			tokens[before-1].Range.End == tokens[before].Range.Start
	}
	assigned := false // whether the line has had anything but the words of a block's header
	for i, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenQuotedLit:
			whole := kind(i-1) == hclsyntax.TokenOQuote && kind(i+1) == hclsyntax.TokenCQuote
			isLabel := !assigned && (kind(i+2) == hclsyntax.TokenOBrace || kind(i+2) == hclsyntax.TokenOQuote && kind(i+5) == hclsyntax.TokenOBrace)
			if !whole || !isLabel && kind(i+2) != hclsyntax.TokenEqual && !isIndex(i-2) {
				literals = append(literals, token.Range)
			}
		case hclsyntax.TokenNumberLit:
			if !isIndex(i-1) && kind(i-1) != hclsyntax.TokenDot {
				literals = append(literals, token.Range)
			}
		case hclsyntax.TokenStringLit, hclsyntax.TokenBadUTF8:
			literals = append(literals, token.Range)
		case hclsyntax.TokenNewline:
			assigned = false
		case hclsyntax.TokenIdent, hclsyntax.TokenOQuote, hclsyntax.TokenCQuote:
		default:
			assigned = true
		}
	}
	return literals
}

// jsonLiterals lists the text of strings and the numbers, apart from keys.
func (s *source) jsonLiterals() (literals []hcl.Range) {
	data := s.data
	for i := 0; i < len(data); i++ {
		start, isKey := i, false
		switch {
		case data[i] == '"':
			for start, i = i+1, i+1; i < len(data) && data[i] != '"' && data[i] != '\n'; i++ {
				if data[i] == '\\' && i+1 < len(data) {
					i++
				}
			}
			isKey = bytes.HasPrefix(bytes.TrimLeft(data[min(i+1, len(data)):], " \t"), []byte(":"))
		case '0' <= data[i] && data[i] <= '9':
			for i < len(data) && strings.IndexByte("0123456789.eE+-", data[i]) >= 0 {
				i++
			}
		}
		if i > start && !isKey {
			literals = append(literals, hcl.Range{Filename: s.name, Start: hcl.Pos{Byte: start}, End: hcl.Pos{Byte: i}})
		}
	}
	return literals
}
