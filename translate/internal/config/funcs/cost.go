package funcs

import (
	"cmp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

// elementCost is the price of making one value in a collection.
const elementCost = 8

// scanCost pays for reading the arguments character by character.
func scanCost(c *call) error { return c.Budget.Spend(c.all.Bytes / 3) }

// printCost pays for writing the arguments out as one text.
func printCost(c *call) error {
	return cmp.Or(c.Budget.SpendString(c.all.Bytes), c.Budget.SpendNumberText(c.all.Numbers), c.Budget.Spend(c.all.Bytes/8))
}

// layoutCost is printCost for the slower writers, of YAML and HCL.
func layoutCost(c *call) error { return cmp.Or(printCost(c), c.Budget.Spend(c.all.Bytes)) }

// parseCost pays for parsing the first argument, in which a separator comes
// with each value.
func parseCost(c *call) error {
	source, separators := c.text(0), 1
	for _, separator := range []string{",", ":", "\n", "[", "{", "- ", "? "} {
		separators += strings.Count(source, separator)
	}
	return c.Budget.Spend(len(source)/4 + budget.Product(separators, 3*elementCost))
}

// unifyCost pays for converting the arguments to one type.
func unifyCost(c *call) error {
	types, same := make([]cty.Type, len(c.args)), true
	for i, arg := range c.args {
		types[i] = arg.Type()
		same = same && types[i].Equals(types[0])
	}
	if err := cmp.Or(c.Budget.Spend(budget.Product(len(types), len(types))/8), c.Budget.SpendUnify(types...)); err != nil || same {
		return err
	}
	return c.Budget.SpendNumberText(c.all.Numbers)
}

// refuseVast fails if text, which is paid for, spells a number beyond the limit.
func (c *call) refuseVast(text string) error {
	if n, err := cty.ParseNumberVal(text); err == nil {
		return c.Budget.Charge(n)
	}
	return nil
}

func isSequence(ty cty.Type) bool { return ty.IsListType() || ty.IsTupleType() || ty.IsSetType() }
func isMapping(ty cty.Type) bool  { return ty.IsMapType() || ty.IsObjectType() }
