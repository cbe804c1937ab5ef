package budget_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
	"github.com/tfkube/tfkube/translate/internal/config/funcs"
)

func parse(t *testing.T, source string) hclsyntax.Expression {
	t.Helper()
	expr, diags := hclsyntax.ParseExpression([]byte(source), "test", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return expr
}

// squared is a for expression that puts what it is given into eight places, and so on, levels deep.
func squared(seed, eightfold string, levels int) string {
	for range levels {
		seed = "[for x in [" + seed + "] : " + eightfold + "][0]"
	}
	return seed
}

func TestCostlyExpressionsAreRefused(t *testing.T) {
	vast := squared("1", "[x, x, x, x, x, x, x, x]", 20)
	laughs := `a0: &a0 [x, x]\n`
	for _, step := range []string{"10", "21", "32", "43", "54", "65", "76", "87", "98"} {
		laughs += "a" + step[:1] + ": &a" + step[:1] + " [" + strings.Repeat("*a"+step[1:]+", ", 9) + `x]\n`
	}
	for name, source := range map[string]string{
		"nested loops":       "[for a in range(999) : [for b in range(999) : [for c in range(999) : 1]]]",
		"caught by try":      "try([for a in range(999) : [for b in range(999) : b]], 1)",
		"in the other arm":   "true ? [] : [for a in range(999) : [for b in range(999) : b]]",
		"template loops":     `"%{for a in range(999)}%{for b in range(999)}x%{endfor}%{endfor}"`,
		"growing string":     squared(`"x"`, `"${x}${x}${x}${x}${x}${x}${x}${x}"`, 20),
		"shared value":       "jsonencode(" + vast + ")",
		"comparison":         vast + " == " + vast,
		"product":            "setproduct(range(999), range(999), range(999))",
		"padding":            `format("%999999999s", "")`,
		"indentation":        `indent(999999999, "a\nb")`,
		"replacement":        `replace(format("%99999s", ""), " ", format("%99999s", ""))`,
		"vast literal":       `"${1e9999999} "`,
		"vast number string": `"1e9999999" + 1`,
		"YAML aliases":       `yamldecode("` + laughs + `")`,
		"deep JSON":          `jsondecode(replace(format("%9999s", ""), " ", "["))`,
	} {
		t.Run(name, func(t *testing.T) {
			work := budget.New(t.Context(), 2_000_000)
			ctx := work.Context()
			ctx.Functions = funcs.Table(funcs.Env{Budget: work})
			_, diags := budget.Meter(parse(t, source)).Value(ctx)
			if !errors.Is(work.Err(), budget.ErrExceeded) {
				t.Errorf("spent %d units and gave %v", work.Spent(), diags)
			}
		})
	}
}

func TestMeteringChangesNoValue(t *testing.T) {
	for _, source := range []string{
		`{for k, v in {a = 1, b = 2} : "${v % 1}" => k... if v > 0}`,
		`[{a = [{b = 1}]}][*].a[0].b`,
		`true ? [1] : ["a", "b"]`,
		`false ? [][0] : -(1 + "2")`,
		`"%{for i, x in ["a", "b"]}%{if i > 0}, %{endif}${x}%{endfor}"`,
		`{(1 + 1) = !true}["2"]`,
		`false && [][0]`,
	} {
		want, wantDiags := parse(t, source).Value(nil)
		got, diags := budget.Meter(parse(t, source)).Value(budget.New(t.Context(), 0).Context())
		if !got.RawEquals(want) || len(diags) != len(wantDiags) {
			t.Errorf("%s: got %#v, %v; want %#v, %v", source, got, diags, want, wantDiags)
		}
	}
}

func TestConvertAgreesWithCty(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var anyValue func(depth int) cty.Value
	anyValue = func(depth int) cty.Value {
		leaves := []cty.Value{cty.StringVal("1"), cty.StringVal("a"), cty.Zero, cty.True, cty.NullVal(cty.DynamicPseudoType), cty.EmptyTupleVal, cty.EmptyObjectVal}
		if depth == 0 {
			return leaves[random.IntN(len(leaves))]
		}
		a, b := anyValue(depth-1), anyValue(depth-1)
		if random.IntN(2) == 0 {
			return cty.TupleVal([]cty.Value{a, b})
		}
		return cty.ObjectVal(map[string]cty.Value{"a": a, "b": b})
	}
	elements := []cty.Type{
		cty.String, cty.Number, cty.DynamicPseudoType, cty.List(cty.String), cty.Map(cty.DynamicPseudoType),
		cty.ObjectWithOptionalAttrs(map[string]cty.Type{"a": cty.String, "c": cty.Number}, []string{"c"}),
	}
	for range 3000 {
		collection := []func(cty.Type) cty.Type{cty.List, cty.Set, cty.Map}[random.IntN(3)]
		v, ty := anyValue(1+random.IntN(2)), collection(elements[random.IntN(len(elements))])
		want, wantErr := convert.Convert(v, ty)
		got, err := budget.New(t.Context(), 0).Convert(v, ty)
		if (err == nil) != (wantErr == nil) || err == nil && !got.RawEquals(want) {
			t.Fatalf("%#v to %#v: got %#v, %v; want %#v, %v", v, ty, got, err, want, wantErr)
		}
	}
}

func TestCheckNesting(t *testing.T) {
	const limit = 10
	nest := func(opener, closer string, n int) string {
		return strings.Repeat(opener, n) + "1" + strings.Repeat(closer, n)
	}
	for name, write := range map[string]func(levels int) string{
		"brackets":              func(n int) string { return "a = " + nest("[", "]", n) },
		"calls":                 func(n int) string { return "a = " + nest("f(", ")", n) },
		"blocks":                func(n int) string { return nest("b {\n", "}\n", n) },
		"templates":             func(n int) string { return "a = " + nest(`"${`, `}"`, n/2) },
		"directives":            func(n int) string { return `a = "` + nest("%{if a}", "%{endif}", n) + `"` },
		"operators":             func(n int) string { return "a = " + nest("!", "", 8*n) },
		"behind quoted closers": func(n int) string { return "a = " + nest(`["]", /* ] */`, "]", n) },
		"a.json":                func(n int) string { return nest(`["]",`, "]", n) },
	} {
		if diags := budget.CheckNesting([]byte(write(limit-3)), name, limit); diags.HasErrors() {
			t.Errorf("%s within the limit: %s", name, diags)
		}
		if diags := budget.CheckNesting([]byte(write(limit+2)), name, limit); !diags.HasErrors() {
			t.Errorf("%s past the limit: no error", name)
		}
		_, diags := budget.ParseConfig([]byte(write(limit+2)), name, hcl.InitialPos, limit)
		if name != "a.json" && !strings.Contains(diags.Error(), "nesting limit") {
			t.Errorf("parsing %s past the limit: %s", name, diags)
		}
	}
}

func TestFirstFailureIsPermanent(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	work := budget.New(ctx, 10)
	for _, units := range []int{1, 100, 0} {
		if err := work.Spend(units); !errors.Is(err, context.Canceled) {
			t.Errorf("spending %d: %v", units, err)
		}
	}
}
