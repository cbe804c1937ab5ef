package funcs

import (
	"cmp"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

func stringFunctions() map[string]builtin {
	startsWith := predicate("prefix", strings.HasPrefix)
	startsWith.general = unknownStartsWith
	return map[string]builtin{
		"chomp":       mapping("str", func(s string) string { return strings.TrimRight(s, "\r\n") }),
		"endswith":    predicate("suffix", strings.HasSuffix),
		"format":      library(stdlib.FormatFunc).costing(formatCost),
		"formatlist":  library(stdlib.FormatListFunc).costing(formatListCost),
		"indent":      library(stdlib.IndentFunc).withKnown(indent),
		"join":        library(stdlib.JoinFunc).costing(joinCost),
		"lower":       mapping("str", strings.ToLower).costing(scanCost),
		"split":       library(stdlib.SplitFunc).costing(splitCost),
		"startswith":  startsWith,
		"strcontains": predicate("substr", strings.Contains),
		"strrev":      library(stdlib.ReverseFunc).costing(scanCost),
		"substr":      library(stdlib.SubstrFunc).costing(scanCost),
		"title":       library(stdlib.TitleFunc).costing(scanCost),
		"trim":        library(stdlib.TrimFunc).costing(trimCost),
		"trimprefix":  library(stdlib.TrimPrefixFunc),
		"trimspace":   mapping("str", strings.TrimSpace),
		"trimsuffix":  library(stdlib.TrimSuffixFunc),
		"upper":       mapping("str", strings.ToUpper).costing(scanCost),
	}
}

func predicate(name string, test func(s, part string) bool) builtin {
	return builtin{params: stringParams("str", name), result: cty.Bool, known: func(c *call) (cty.Value, error) {
		return cty.BoolVal(test(c.text(0), c.text(1))), nil
	}}
}

// unknownStartsWith answers from the known start of a string, if that is enough.
func unknownStartsWith(c *call) (cty.Value, error) {
	c.unmark()
	result := unknown(cty.Bool)
	if c.args[1].IsKnown() {
		if start, prefix := c.args[0].Range().StringPrefix(), c.text(1); len(start) >= len(prefix) {
			result = cty.BoolVal(strings.HasPrefix(start, prefix))
		}
	}
	return result.WithMarks(c.all.Marks), nil
}

func indent(c *call) (cty.Value, error) {
	spaces, err := c.integer(0)
	if err != nil {
		return cty.NilVal, err
	}
	if spaces < 0 {
		return cty.NilVal, discreet(0, "the number of spaces must not be negative")
	}
	text := c.text(1)
	if err := c.Budget.SpendString(len(text) + budget.Product(spaces, 1+strings.Count(text, "\n"))); err != nil {
		return cty.NilVal, err
	}
	return stdlib.Indent(c.args[0], c.args[1])
}

func joinCost(c *call) error {
	items := 0
	for i := range c.args {
		items += c.count(i)
	}
	return c.Budget.SpendString(c.all.Bytes + budget.Product(items, len(c.text(0))))
}

func splitCost(c *call) error {
	return c.Budget.Spend(budget.Product(strings.Count(c.text(1), c.text(0)), elementCost))
}

func trimCost(c *call) error {
	return cmp.Or(scanCost(c), c.Budget.Spend(budget.Product(len(c.text(0)), len(c.text(1))/64)))
}
