package value

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// What is printed in place of a value, as Terraform words it.
const (
	SensitiveText = "(sensitive value)"
	PendingText   = "(known after apply)"
)

// Quote returns text as an HCL string, in which nothing is a template.
func Quote(text string) string { return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes()) }

// IsIdentifier reports whether HCL takes key without quotes. It runs HCL's lexer only for text that is not ASCII.
func IsIdentifier(key string) bool {
	for i, c := range key {
		switch {
		case c >= utf8.RuneSelf:
			return hclsyntax.ValidIdentifier(key)
		case c == '_', unicode.IsLetter(c), i > 0 && (c == '-' || unicode.IsDigit(c)):
		default:
			return false
		}
	}
	return key != ""
}

// LiesIn reports whether a spelled path or address is outer, or goes on from it.
func LiesIn(spelled, outer string) bool {
	rest, found := strings.CutPrefix(spelled, outer)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
