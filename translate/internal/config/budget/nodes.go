package budget

import (
	"context"
	"reflect"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// variable is where a context keeps its budget. No expression can spell it.
const variable = "(evaluation budget)"

// constantWorkFactor sizes the budget of a loop whose context has none, such as
// a default in a type constraint. It keeps that work linear in the source.
const constantWorkFactor = 200

var capsule = sync.OnceValue(func() cty.Type { return cty.Capsule("budget", reflect.TypeFor[Budget]()) })

// Context returns a new root context. Metered expressions that are evaluated in
// it or in its descendants spend from b. The caller may set its Functions.
func (b *Budget) Context() *hcl.EvalContext { return b.child(nil) }

func (b *Budget) child(parent *hcl.EvalContext) *hcl.EvalContext {
	ctx := parent.NewChild()
	ctx.Variables = map[string]cty.Value{}
	if b != nil {
		ctx.Variables[variable] = cty.CapsuleVal(capsule(), b)
	}
	return ctx
}

func find(ctx *hcl.EvalContext) *Budget {
	for ; ctx != nil; ctx = ctx.Parent() {
		if v, ok := ctx.Variables[variable]; ok {
			return v.EncapsulatedValue().(*Budget)
		}
	}
	return nil
}

// wrapper is the base of the nodes that Meter adds. Only hclsyntax's own nodes
// can show their children to hclsyntax.Walk, so it poses as parentheses.
type wrapper struct{ hclsyntax.ParenthesesExpr }

func around(expr hclsyntax.Expression) wrapper {
	return wrapper{hclsyntax.ParenthesesExpr{Expression: expr, SrcRange: expr.Range()}}
}

// UnwrapExpression lets hcl's static analyses see the original.
func (w *wrapper) UnwrapExpression() hcl.Expression { return w.Expression }

func (w *wrapper) fail(err error) (cty.Value, hcl.Diagnostics) {
	return cty.DynamicVal, hcl.Diagnostics{Diagnostic(err, w.SrcRange)}
}

// metered pays for what its parent is about to do with its value.
type metered struct {
	wrapper
	pay payment
}

func wrap(expr hclsyntax.Expression, pay payment) hclsyntax.Expression {
	return &metered{wrapper: around(expr), pay: pay}
}

func (m *metered) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	b := find(ctx)
	if b.Err() != nil {
		// The failure is reported already, and the rest of a loop need not repeat it.
		return cty.DynamicVal, nil
	}
	v, diags := m.Expression.Value(ctx)
	if err := b.SpendDiagnostics(diags); err != nil {
		return m.fail(err)
	}
	if err := m.pay(b, v); err != nil {
		return m.fail(err)
	}
	return v, diags
}

// loop is a for expression or a splat. It reports a failure within it once.
type loop struct{ wrapper }

func (l *loop) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	b := find(ctx)
	if b == nil {
		b = New(context.Background(), Product(constantWorkFactor, Weigh(l.Expression)))
		ctx = b.child(ctx)
	}
	v, diags := l.Expression.Value(ctx)
	if err := b.Err(); err != nil {
		return l.fail(err)
	}
	return v, diags
}

// conditional pays for making the types of its two results agree.
type conditional struct {
	wrapper
	parts *hclsyntax.ConditionalExpr
}

func (c *conditional) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	b := find(ctx)
	whenTrue, whenFalse := evaluate(c.parts.TrueResult, ctx), evaluate(c.parts.FalseResult, ctx)
	if err := b.payResults(whenTrue, whenFalse); err != nil {
		return c.fail(err)
	}
	ready := *c.parts
	ready.TrueResult, ready.FalseResult = whenTrue, whenFalse
	return ready.Value(ctx)
}

// evaluated is an expression whose result is at hand.
type evaluated struct {
	wrapper
	value cty.Value
	diags hcl.Diagnostics
}

func evaluate(expr hclsyntax.Expression, ctx *hcl.EvalContext) *evaluated {
	v, diags := expr.Value(ctx)
	return &evaluated{wrapper: around(expr), value: v, diags: diags}
}

func (e *evaluated) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) { return e.value, e.diags }

// refusal is an expression that is beyond a limit as it is written.
type refusal struct {
	wrapper
	err error
}

func (r *refusal) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return r.fail(find(ctx).Refuse("%s", r.err))
}
