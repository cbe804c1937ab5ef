package funcs

import (
	"errors"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

func numberFunctions() map[string]builtin {
	return map[string]builtin{
		"abs":      library(stdlib.AbsoluteFunc),
		"ceil":     library(stdlib.CeilFunc),
		"floor":    library(stdlib.FloorFunc),
		"log":      library(stdlib.LogFunc),
		"max":      library(stdlib.MaxFunc),
		"min":      library(stdlib.MinFunc),
		"parseint": library(stdlib.ParseIntFunc).costing(parseIntCost),
		"pow":      library(stdlib.PowFunc),
		"range":    library(stdlib.RangeFunc).withKnown(numberRange),
		"signum":   library(stdlib.SignumFunc).withKnown(signum),
		"sum":      {params: []param{anyParam("list")}, result: cty.Number, known: sum},
	}
}

func parseIntCost(c *call) error {
	words := c.seen[0].Bytes / 64
	return c.Budget.Spend(budget.Product(words, words))
}

// numberRange pays afterwards, since a range has at most 1,024 steps.
func numberRange(c *call) (cty.Value, error) {
	steps, err := stdlib.Range(c.args...)
	count := 1024
	if err == nil {
		count = steps.LengthInt()
	}
	cost := elementCost
	for _, arg := range c.args {
		if !arg.AsBigFloat().IsInt() {
			cost = 50 * elementCost // fractions are compared as text
		}
	}
	return steps, errors.Join(err, c.Budget.Spend(count*cost))
}

// signum refuses fractions, as Terraform's version of cty does.
func signum(c *call) (cty.Value, error) {
	if _, err := c.integer(0); err != nil {
		return cty.NilVal, err
	}
	return stdlib.Signum(c.args[0])
}

func sum(c *call) (cty.Value, error) {
	if !isSequence(c.args[0].Type()) {
		return cty.NilVal, discreet(0, "argument must be list, set, or tuple")
	}
	if c.count(0) == 0 {
		return cty.NilVal, discreet(0, "cannot sum an empty list")
	}
	var total cty.Value
	for i, term := range c.args[0].AsValueSlice() {
		term, err := c.Budget.Convert(term, cty.Number)
		if err != nil || term.IsNull() {
			return cty.NilVal, discreet(0, "argument must be list, set, or tuple of number values")
		}
		if i == 0 {
			total = term
		} else if total, err = stdlib.Add(total, term); err != nil {
			return cty.NilVal, function.NewArgError(0, err)
		}
	}
	return total, nil
}
