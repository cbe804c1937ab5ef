package budget

import (
	"bytes"
	"cmp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// ParseConfig checks and parses native syntax, in linear time. After an error the body is nil.
func ParseConfig(src []byte, filename string, start hcl.Pos, nesting int) (*hclsyntax.Body, hcl.Diagnostics) {
	nesting = cmp.Or(nesting, DefaultNesting)
	var holes hollowed
	if !surelyShallow(src, nesting) || bytes.Count(src, []byte("\n")) > longRun && bytes.Contains(src, []byte("<<")) {
		tokens, _ := hclsyntax.LexConfig(src, filename, start) // the parser reports its errors
		var diags hcl.Diagnostics
		if src, holes, diags = prepare(src, tokens, start, nesting); diags.HasErrors() {
			return nil, diags
		}
	}
	file, diags := hclsyntax.ParseConfig(src, filename, start)
	if diags.HasErrors() {
		return nil, diags
	}
	body := file.Body.(*hclsyntax.Body)
	holes.fill(body)
	return body, nil
}

// ParseTemplate checks, parses and meters a template. The expression is never nil.
func ParseTemplate(src []byte, filename string, start hcl.Pos, nesting int) (hclsyntax.Expression, hcl.Diagnostics) {
	tokens, _ := hclsyntax.LexTemplate(src, filename, start) // the parser reports its errors
	src, holes, diags := prepare(src, tokens, start, cmp.Or(nesting, DefaultNesting))
	if !diags.HasErrors() {
		var expr hclsyntax.Expression
		if expr, diags = hclsyntax.ParseTemplate(src, filename, start); !diags.HasErrors() {
			holes.fill(expr)
			return Meter(expr), diags
		}
	}
	return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: hcl.Range{Filename: filename, Start: start, End: start}}, diags
}

// prepare returns what to give the parser in the place of src.
func prepare(src []byte, tokens hclsyntax.Tokens, start hcl.Pos, nesting int) ([]byte, hollowed, hcl.Diagnostics) {
	if diags := checkTokens(tokens, nesting); diags.HasErrors() {
		return nil, nil, diags
	}
	return hollow(src, tokens, start.Byte)
}
