package config

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const (
	hiddenText = "(sensitive value)"
	// A snippet is cut to these sizes. A JSON file may be a single line.
	snippetLines, snippetLineBytes = 12, 1000
)

// Snippet returns the lines of a range, and the header of the top-level block
// around them. Unless showSensitive is set, the literals that may be or become
// sensitive values are hidden.
func (c *Config) Snippet(at hcl.Range, showSensitive bool) (header string, startLine int, code string, ok bool) {
	return c.sources[at.Filename].snippet(at, showSensitive, c.Masked)
}

// Snippet is [Config.Snippet] for the tfvars files too.
func (p *Program) Snippet(at hcl.Range, showSensitive bool) (header string, startLine int, code string, ok bool) {
	return p.source(at.Filename).snippet(at, showSensitive, p.Masked)
}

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

func (p *Program) source(filename string) *source {
	return cmp.Or(p.inputs[filename], p.config.sources[filename])
}

func (s *source) snippet(at hcl.Range, showSensitive bool, masked func(string) []byte) (header string, startLine int, code string, ok bool) {
	if s == nil || at.Start.Line < 1 || s.isUTF16() {
		return "", 0, "", false
	}
	all := s.shownLines.get(func() [][]byte { return bytes.Split(s.data, []byte("\n")) })
	if !showSensitive {
		all = s.maskedLines.get(func() [][]byte { return bytes.Split(masked(s.name), []byte("\n")) })
	}
	last := min(at.End.Line, len(all), at.Start.Line+snippetLines-1)
	if last == at.End.Line && at.End.Column == 1 {
		last-- // the range ends with a line ending
	}
	var lines []string
	for _, line := range all[min(at.Start.Line-1, len(all)):min(max(last, at.Start.Line), len(all))] {
		text := strings.TrimSuffix(string(line[:min(len(line), snippetLineBytes)]), "\r")
		if len(line) > snippetLineBytes {
			text += " ..."
		}
		lines = append(lines, strings.ToValidUTF8(strings.TrimPrefix(text, byteOrderMark), "\uFFFD"))
	}
	return s.headerAround(at), at.Start.Line, strings.Join(lines, "\n"), len(lines) > 0
}

func (s *source) headerAround(at hcl.Range) string {
	i, _ := slices.BinarySearchFunc(s.blocks, at.Start.Byte+1, func(b *hclsyntax.Block, start int) int { return b.CloseBraceRange.End.Byte - start })
	if i == len(s.blocks) || s.blocks[i].TypeRange.Start.Byte > at.Start.Byte {
		return ""
	}
	header := s.blocks[i].Type
	for _, label := range s.blocks[i].Labels {
		header += " " + strconv.Quote(label)
	}
	return header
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
					out = append(out, hiddenText...)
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
