package funcs

import (
	"cmp"
	"math/bits"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

func setFunctions() map[string]builtin {
	return map[string]builtin{
		"distinct":        library(stdlib.DistinctFunc).withKnown(distinct),
		"setintersection": library(stdlib.SetIntersectionFunc).costing(combineCost),
		"setproduct":      library(stdlib.SetProductFunc).costing(productCost),
		"setsubtract":     library(stdlib.SetSubtractFunc).costing(combineCost),
		"setunion":        library(stdlib.SetUnionFunc).costing(combineCost),
	}
}

// distinct takes linear time, where cty's compares every pair.
func distinct(c *call) (cty.Value, error) {
	element, all := c.args[0].Type().ElementType(), c.args[0].AsValueSlice()
	if _, err := c.Budget.SpendHashing(all); err != nil {
		return cty.NilVal, err
	}
	seen := cty.NewValueSet(element)
	var firsts []cty.Value
	for _, v := range all {
		if !seen.Has(v) {
			seen.Add(v)
			firsts = append(firsts, v)
		}
	}
	return listOf(element, firsts), nil
}

func (c *call) elements(i int) []cty.Value {
	if v, ok := concrete(c.args[i]); ok && isSequence(v.Type()) {
		return v.AsValueSlice()
	}
	return nil
}

// combineCost pays for building a new set with each argument in turn.
func combineCost(c *call) error {
	var all []cty.Value
	for i := range c.args {
		all = append(all, c.elements(i)...)
	}
	before := c.Budget.Spent()
	_, err := c.Budget.SpendHashing(all)
	return cmp.Or(err, c.Budget.Spend(budget.Product(len(c.args), c.Budget.Spent()-before)), unifyCost(c))
}

func productCost(c *call) error {
	rows, crowd, rowCost, makesSet := 1, 1, elementCost, false
	for i, arg := range c.args {
		largest, err := c.Budget.SpendHashing(c.elements(i))
		if err := cmp.Or(err, c.Budget.SpendUnify(arg.Type())); err != nil {
			return err
		}
		count := max(c.count(i), 1)
		if count > 16 {
			crowd = budget.Product(crowd, largest)
		}
		rows = budget.Product(rows, count)
		rowCost += elementCost + (c.seen[i].Bytes/8+c.seen[i].Numbers*elementCost)/count
		makesSet = makesSet || arg.Type().IsSetType()
	}
	if makesSet {
		rowCost = budget.Product(rowCost, crowd+bits.Len(uint(rows)))
	}
	return c.Budget.Spend(budget.Product(rows, rowCost))
}
