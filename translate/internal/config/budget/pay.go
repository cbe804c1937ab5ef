package budget

import (
	"cmp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

const (
	nodeCost       = 2
	iterationCost  = 8
	operandCost    = 6
	markCost       = 4
	diagnosticCost = 30
	// textBytesPerUnit allows for the copies that a growing buffer leaves behind.
	textBytesPerUnit = 8
	// suggestionCost is the price of comparing a misspelled name with every function's.
	suggestionCost = 3000
)

// A payment covers what an expression does with the value of one of its parts.
type payment func(*Budget, cty.Value) error

// SpendDiagnostics pays for having made diags, which may well be dropped.
func (b *Budget) SpendDiagnostics(diags hcl.Diagnostics) error {
	cost := 0
	for _, diag := range diags {
		cost += diagnosticCost + len(diag.Detail)/bytesPerUnit
		if _, ok := diag.Extra.(hclsyntax.FunctionCallUnknownDiagExtra); ok {
			cost += suggestionCost
		}
	}
	return b.Spend(cost)
}

// payStep keeps a loop that is paid for in advance looking at the context.
// Each step of an expression copies the marks of its value.
func payStep(b *Budget, v cty.Value) error { return b.Spend(1 + markCost*len(v.Marks())) }

func payType(b *Budget, v cty.Value) error {
	return cmp.Or(b.Spend(1), b.chargeType(v.Type(), 0))
}

// payEach charges cost for each element of a collection.
func payEach(cost int) payment {
	return func(b *Budget, v cty.Value) error {
		v, _ = v.Unmark()
		switch {
		case !v.IsKnown() || v.IsNull() || !v.CanIterateElements():
			return cmp.Or(b.Spend(cost), payType(b, v))
		case v.Type().IsSetType():
			if err := b.Charge(v); err != nil {
				return err
			}
		}
		return b.Spend(Product(cost, max(v.LengthInt(), 1)))
	}
}

// payText charges for converting a value to a string and copying that.
func payText(b *Budget, v cty.Value) error {
	seen, err := b.Survey(v)
	return cmp.Or(err, b.SpendNumberText(seen.Numbers), b.Spend(seen.Bytes/textBytesPerUnit))
}

func payOperand(op *hclsyntax.Operation) payment {
	numeric := op.Impl.Params()[0].Type == cty.Number
	return func(b *Budget, v cty.Value) error {
		if err := cmp.Or(b.Spend(operandCost), b.Charge(v)); err != nil {
			return err
		}
		if numeric && v.Type() == cty.String {
			if number, err := convert.Convert(v, cty.Number); err == nil {
				return b.Charge(number)
			}
		}
		return nil
	}
}

// payResults charges for the two results of a conditional. Only results of
// different types are converted, and so walked.
func (b *Budget) payResults(x, y *evaluated) error {
	if err := cmp.Or(b.SpendDiagnostics(x.diags), b.SpendDiagnostics(y.diags), payType(b, x.value), payType(b, y.value)); err != nil {
		return err
	}
	xType, yType := x.value.Type(), y.value.Type()
	if xType == cty.DynamicPseudoType || yType == cty.DynamicPseudoType {
		return nil
	}
	if !xType.Equals(yType) {
		for _, result := range []cty.Value{x.value, y.value} {
			seen, err := b.Survey(result)
			if err := cmp.Or(err, b.SpendNumberText(seen.Numbers)); err != nil {
				return err
			}
		}
	}
	return b.SpendUnify(xType, yType)
}

// SpendExpression pays for evaluating the expression written at a range once.
// Its length stands for what [Weigh] would find, which takes a walk.
func (b *Budget) SpendExpression(at hcl.Range) error {
	return b.Spend(nodeCost + max(at.End.Byte-at.Start.Byte, 0)/textBytesPerUnit)
}
