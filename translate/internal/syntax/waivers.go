package syntax

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const waiverPrefix = "tfkube:ignore"

// Waiver is a comment of the form "# tfkube:ignore RULE reason".
type Waiver struct {
	Rule, Reason string
	Range        hcl.Range
	// Covers is the attribute or block that the comment stands above, or at the end of a line of.
	Covers hcl.Range
}

// Waivers returns the waivers in a file.
func (x *Index) Waivers(filename string) (waivers []Waiver) {
	source := x.Source(filename)
	if !bytes.Contains(source, []byte(waiverPrefix)) {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig(source, filename, hcl.InitialPos) // its errors were reported on loading
	for i, token := range tokens {
		if token.Type != hclsyntax.TokenComment {
			continue
		}
		words := strings.Fields(strings.Trim(string(token.Bytes), "#/*"))
		if len(words) == 0 || words[0] != waiverPrefix {
			continue
		}
		words = append(words, "")
		waivers = append(waivers, Waiver{
			Rule: words[1], Reason: strings.TrimSpace(strings.Join(words[2:], " ")),
			Range: token.Range, Covers: x.extent(subject(tokens, i)),
		})
	}
	return waivers
}

// subject returns the first token of the line that a comment is about.
func subject(tokens hclsyntax.Tokens, comment int) hcl.Range {
	i := comment
	for i > 0 && tokens[i-1].Range.Start.Line == tokens[comment].Range.Start.Line {
		i--
	}
	for tokens[i].Type == hclsyntax.TokenComment || tokens[i].Type == hclsyntax.TokenNewline {
		i++
	}
	return tokens[i].Range
}

// extent returns the innermost attribute or block that holds at.
func (x *Index) extent(at hcl.Range) hcl.Range {
	if attribute := x.Attribute(&at); attribute != nil {
		return attribute.SrcRange
	}
	if blocks := x.Enclosing(&at); len(blocks) > 0 {
		return blocks[len(blocks)-1].Range()
	}
	return at
}
