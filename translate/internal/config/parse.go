package config

import (
	"bytes"
	"maps"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
	"github.com/tfkube/tfkube/translate/internal/parallel"
)

// piecesPerCore is the fewest pieces that are worth another goroutine.
const piecesPerCore = 8

// A piece is a part of a file in native syntax.
type piece struct {
	data  []byte
	start hcl.Pos
}

// parseNative returns the metered body of a file.
//
// It parses the top-level blocks apart, which uses every core, holds few tokens
// at a time, and spares most blocks the check of their nesting. A cut in the
// wrong place, such as in a heredoc, leaves a piece that does not parse. Then,
// as after any error, the file is parsed whole.
func parseNative(src *source, nesting int) (*hclsyntax.Body, hcl.Diagnostics) {
	if pieces := cutAfterBlocks(src.data); len(pieces) > 1 {
		bodies := parallel.Map(pieces, piecesPerCore, func(p piece) *hclsyntax.Body {
			body, _ := p.parse(src.name, nesting)
			return body
		})
		if body := joinBodies(bodies); body != nil {
			return body, nil
		}
	}
	return piece{src.data, hcl.InitialPos}.parse(src.name, nesting)
}

// cutAfterBlocks cuts after each line that is a lone closing brace.
func cutAfterBlocks(data []byte) (pieces []piece) {
	start, end := hcl.InitialPos, hcl.InitialPos
	for line := range bytes.Lines(data) {
		end.Byte, end.Line = end.Byte+len(line), end.Line+1
		closes := line[0] == '}' && len(bytes.TrimSpace(line)) == 1
		// The parser would skip a byte order mark at the start of a piece.
		if closes && !bytes.HasPrefix(data[end.Byte:], []byte(byteOrderMark)) || end.Byte == len(data) {
			pieces, start = append(pieces, piece{data[start.Byte:end.Byte], start}), end
		}
	}
	return pieces
}

// parse returns a nil body after an error.
func (p piece) parse(filename string, nesting int) (*hclsyntax.Body, hcl.Diagnostics) {
	body, diags := budget.ParseConfig(p.data, filename, p.start, nesting)
	if diags.HasErrors() {
		return nil, diags
	}
	budget.MeterBody(body)
	return body, nil
}

// joinBodies returns nil if one of the bodies is nil, or two set the same attribute.
func joinBodies(bodies []*hclsyntax.Body) *hclsyntax.Body {
	whole := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}
	for _, body := range bodies {
		if body == nil {
			return nil
		}
		before := len(whole.Attributes)
		if maps.Copy(whole.Attributes, body.Attributes); len(whole.Attributes) < before+len(body.Attributes) {
			return nil
		}
		whole.Blocks = append(whole.Blocks, body.Blocks...)
	}
	return whole
}
