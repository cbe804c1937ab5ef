package budget

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// MeterBody applies [Meter] to every attribute in body and its blocks.
func MeterBody(body *hclsyntax.Body) {
	for _, attribute := range body.Attributes {
		attribute.Expr = Meter(attribute.Expr)
	}
	for _, block := range body.Blocks {
		MeterBody(block.Body)
	}
}

// Meter rewrites expr in place so that it spends from the budget of the context
// that it is evaluated in, and returns the expression to use from now on.
//
// Ranges, variables and hcl's static analyses are unchanged. Literals,
// traversals, calls, templates and constructors keep their Go types, but an
// operand or a template's part may be wrapped: see hcl.UnwrapExpression.
// Functions pay for their own arguments.
func Meter(expr hclsyntax.Expression) hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return refuseVast(e, e.Val)
	case *hclsyntax.ScopeTraversalExpr:
		return refuseVastKeys(e, e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		e.Source = Meter(e.Source)
		return refuseVastKeys(e, e.Traversal)
	case *hclsyntax.ParenthesesExpr:
		e.Expression = Meter(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		e.Wrapped = Meter(e.Wrapped)
	case *hclsyntax.TupleConsExpr:
		meterAll(e.Exprs)
	case *hclsyntax.ObjectConsExpr:
		for i := range e.Items {
			item := &e.Items[i]
			item.KeyExpr, item.ValueExpr = Meter(item.KeyExpr), Meter(item.ValueExpr)
		}
	case *hclsyntax.ObjectConsKeyExpr:
		if _, bare := e.Wrapped.(*hclsyntax.ScopeTraversalExpr); !bare {
			e.Wrapped = operand(e.Wrapped, payText)
		}
	case *hclsyntax.FunctionCallExpr:
		meterAll(e.Args)
		if last := len(e.Args) - 1; e.ExpandFinal {
			e.Args[last] = wrap(e.Args[last], payEach(iterationCost))
		}
	case *hclsyntax.IndexExpr:
		e.Collection, e.Key = Meter(e.Collection), operand(e.Key, (*Budget).Charge)
	case *hclsyntax.TemplateExpr:
		for i, part := range e.Parts {
			e.Parts[i] = operand(part, payText)
		}
	case *hclsyntax.TemplateJoinExpr:
		e.Tuple = operand(e.Tuple, payText)
	case *hclsyntax.UnaryOpExpr:
		e.Val = operand(e.Val, payOperand(e.Op))
	case *hclsyntax.BinaryOpExpr:
		e.LHS, e.RHS = operand(e.LHS, payOperand(e.Op)), operand(e.RHS, payOperand(e.Op))
	case *hclsyntax.ConditionalExpr:
		e.Condition, e.TrueResult, e.FalseResult = Meter(e.Condition), Meter(e.TrueResult), Meter(e.FalseResult)
		return &conditional{wrapper: around(e), parts: e}
	case *hclsyntax.SplatExpr:
		e.Source = wrap(Meter(e.Source), payEach(iterationCost+Weigh(e.Each)))
		e.Each = wrap(Meter(e.Each), payType)
		return &loop{around(e)}
	case *hclsyntax.ForExpr:
		return meterFor(e)
	}
	return expr
}

func meterAll(exprs []hclsyntax.Expression) {
	for i, expr := range exprs {
		exprs[i] = Meter(expr)
	}
}

// meterFor has every iteration paid for once the collection is known.
func meterFor(e *hclsyntax.ForExpr) hclsyntax.Expression {
	cost := iterationCost + Weigh(e.KeyExpr) + Weigh(e.ValExpr) + Weigh(e.CondExpr)
	e.CollExpr = wrap(Meter(e.CollExpr), payEach(cost))
	e.ValExpr = wrap(Meter(e.ValExpr), payStep)
	if e.KeyExpr != nil {
		e.KeyExpr = wrap(Meter(e.KeyExpr), payText)
	}
	if e.CondExpr != nil {
		e.CondExpr = wrap(Meter(e.CondExpr), payStep)
	}
	return &loop{around(e)}
}

// operand meters expr and has pay called on its value. Literal text is free:
// [Weigh] counts it wherever it can be repeated.
func operand(expr hclsyntax.Expression, pay payment) hclsyntax.Expression {
	expr = Meter(expr)
	if literal, ok := expr.(*hclsyntax.LiteralValueExpr); ok && literal.Val.Type() == cty.String {
		return expr
	}
	return wrap(expr, pay)
}

// Weigh returns the cost of evaluating expr once, apart from what depends on
// the values in it. It walks expr, so keep the answer.
func Weigh(expr hclsyntax.Expression) int {
	if expr == nil {
		return 0
	}
	cost := 0
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		cost += nodeCost
		switch e := node.(type) {
		case *hclsyntax.LiteralValueExpr:
			if e.Val.Type() == cty.String && e.Val.IsKnown() {
				cost += len(e.Val.AsString()) / bytesPerUnit
			}
		case *hclsyntax.ScopeTraversalExpr:
			cost += weighSteps(e.Traversal)
		case *hclsyntax.RelativeTraversalExpr:
			cost += weighSteps(e.Traversal)
		}
		return nil
	})
	return cost
}

func weighSteps(traversal hcl.Traversal) int {
	source := traversal.SourceRange()
	return len(traversal) + (source.End.Byte-source.Start.Byte)/bytesPerUnit
}

// refuseVast replaces expr with an error if v is a number beyond the limit.
func refuseVast(expr hclsyntax.Expression, v cty.Value) hclsyntax.Expression {
	if v.Type() == cty.Number {
		if err := (*Budget)(nil).Charge(v); err != nil {
			return &refusal{wrapper: around(expr), err: err}
		}
	}
	return expr
}

func refuseVastKeys(expr hclsyntax.Expression, traversal hcl.Traversal) hclsyntax.Expression {
	for _, step := range traversal {
		if index, ok := step.(hcl.TraverseIndex); ok {
			expr = refuseVast(expr, index.Key)
		}
	}
	return expr
}
