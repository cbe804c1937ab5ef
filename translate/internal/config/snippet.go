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

// A snippet is cut to these sizes. A JSON file may be a single line.
const snippetLines, snippetLineBytes = 12, 1000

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
