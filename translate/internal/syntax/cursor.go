package syntax

import (
	"bytes"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
)

// Cursor turns ascending byte offsets in a file into positions.
type Cursor struct {
	source []byte
	pos    hcl.Pos
}

// NewCursor returns a cursor at the start of source.
func NewCursor(source []byte) *Cursor { return &Cursor{source, hcl.InitialPos} }

// Advance moves on to offset, and returns its position.
func (c *Cursor) Advance(offset int) hcl.Pos {
	passed := c.source[c.pos.Byte:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		c.pos.Line += bytes.Count(passed, []byte("\n"))
		c.pos.Column, passed = 1, passed[last+1:]
	}
	c.pos.Column += utf8.RuneCount(passed)
	c.pos.Byte = offset
	return c.pos
}
