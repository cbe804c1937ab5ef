package budget_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

// anyLines returns the lines of a template, with long runs of plain text among them.
func anyLines(random *rand.Rand) string {
	pick := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	least, ending := pick("", "  ", "\t"), pick("\n", "\n", "\r\n")
	var text strings.Builder
	plain := func() {
		for range random.IntN(50) {
			text.WriteString(least + pick(" ", "  ", "   \t", " \u00a0") + pick("key: é", "", "$${kept} 5% $x %%{", "/* */ }", `"\n`, "e\u0301 $") + ending)
			if random.IntN(60) == 0 {
				text.WriteString(pick(least+"least", "") + ending)
			}
		}
	}
	for range 3 {
		plain()
		opener, closer, _ := strings.Cut(pick(`${1}|${"a"~}`, `${~2}|`, `%{for x in [1, 2]~}|%{~endfor}`, `%{if true}|%{else}no%{endif}`), "|")
		text.WriteString(least + "  " + opener + ending)
		plain()
		text.WriteString(least + "  " + closer + ending)
	}
	return text.String()
}

func TestLongTemplatesParseAsInHCL(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	start := hcl.Pos{Line: 7, Column: 1, Byte: 100}
	agree := func(source string, got, want hclsyntax.Expression) {
		gotValue, _ := got.Value(nil)
		wantValue, _ := want.Value(nil)
		if !gotValue.RawEquals(wantValue) || !gotValue.IsKnown() || got.Range() != want.Range() {
			t.Fatalf("%q\n got %#v at %s\nwant %#v at %s", source, gotValue, got.Range(), wantValue, want.Range())
		}
	}
	for range 40 {
		lines := anyLines(random)
		got, _ := budget.ParseTemplate([]byte(lines), "test", start, 0)
		want, _ := hclsyntax.ParseTemplate([]byte(lines), "test", start)
		agree(lines, got, want)

		source := "a = <<-EOT\n" + lines + "EOT\nb = <<EOT\n" + lines + "EOT\nc = 1\n"
		body, diags := budget.ParseConfig([]byte(source), "test", start, 0)
		if diags.HasErrors() {
			t.Fatal(diags)
		}
		file, _ := hclsyntax.ParseConfig([]byte(source), "test", start)
		for name, attr := range file.Body.(*hclsyntax.Body).Attributes {
			agree(source, body.Attributes[name].Expr, attr.Expr)
		}
	}
}

func TestOnlyTemplatesThatStayQuadraticAreRefused(t *testing.T) {
	for line, refused := range map[string]bool{"a line of plain text\n": false, "$$$": true, "${1}\n\n": true} {
		_, diags := budget.ParseTemplate([]byte(strings.Repeat(line, 40_000)), "test", hcl.InitialPos, 0)
		if diags.HasErrors() != refused {
			t.Errorf("%q: %v", line, diags)
		}
	}
}
