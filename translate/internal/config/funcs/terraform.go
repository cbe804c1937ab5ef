package funcs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

func terraformFunctions() map[string]builtin {
	return map[string]builtin{
		"provider::terraform::decode_tfvars": {params: stringParams("src"), known: decodeTfvars},
		"provider::terraform::encode_expr":   {params: []param{nullableParam("value")}, result: cty.String, cost: hclCost, known: encodeExpr},
		"provider::terraform::encode_tfvars": {params: []param{anyParam("value")}, result: cty.String, cost: hclCost, known: encodeTfvars},
	}
}

// hclCost allows for the several tokens that each value becomes.
func hclCost(c *call) error {
	return cmp.Or(layoutCost(c), c.Budget.Spend(budget.Product(c.all.Bytes, 4)))
}

func encodeExpr(c *call) (cty.Value, error) {
	return cty.StringVal(strings.TrimSpace(string(hclwrite.TokensForValue(c.args[0]).Bytes()))), nil
}

func encodeTfvars(c *call) (cty.Value, error) {
	if !isMapping(c.args[0].Type()) {
		return cty.NilVal, discreet(0, "must be an object whose attribute names will become the encoded variable names")
	}
	var source []byte
	for key, v := range c.args[0].Elements() {
		name := key.AsString()
		if !hclsyntax.ValidIdentifier(name) {
			return cty.NilVal, function.NewArgErrorf(0, "invalid variable name %q: must be a valid identifier", name)
		}
		source = append(source, name+" = "...)
		source = append(source, hclwrite.TokensForValue(v).Bytes()...)
		source = append(source, '\n')
	}
	return cty.StringVal(string(hclwrite.Format(source))), nil
}

func decodeTfvars(c *call) (cty.Value, error) {
	const name = "<decode_tfvars argument>"
	if err := c.Budget.SpendSource(c.text(0)); err != nil {
		return cty.NilVal, err
	}
	body, diags := budget.ParseConfig([]byte(c.text(0)), name, hcl.InitialPos, c.Nesting)
	if err := c.Budget.Adopt(diags); err != nil {
		return cty.NilVal, err
	}
	if diags.HasErrors() {
		return cty.NilVal, function.NewArgErrorf(0, "invalid tfvars syntax: %w", diags)
	}
	budget.MeterBody(body)
	attributes, diags := body.JustAttributes()
	if diags.HasErrors() {
		return cty.NilVal, function.NewArgErrorf(0, "invalid tfvars content: %w", diags)
	}
	values := make(map[string]cty.Value, len(attributes))
	for _, variable := range slices.Sorted(maps.Keys(attributes)) {
		if values[variable], diags = attributes[variable].Expr.Value(c.Budget.Context()); diags.HasErrors() {
			return cty.NilVal, function.NewArgErrorf(0, "invalid expression for variable %q: %w", variable, diags)
		}
	}
	return cty.ObjectVal(values), nil
}
