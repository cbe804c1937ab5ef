package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/config"
)

// An evaluation is the work on one node, frame by frame. It has two halves.
// evaluate fills a cell from the values in scope, so its work can be remembered.
// publish is done in every walk: it visits, and puts the cell's value in scope.
type evaluation struct {
	*walker
	node   *config.Node
	result *result
	// mayPend is set if an unknown may be one that the apply makes known.
	mayPend bool
	// idle is set while a block that has no instance is checked.
	idle bool
	// compiled is nil unless the node has a body with a schema.
	compiled *compilation
	// unsupported says why a kubernetes resource has no schema.
	unsupported *UnpredictedError
	// dependsOn is made on first use.
	dependsOn []string
	// visits holds those whose answers are referred to.
	visits []visit

	frame *frame
	cell  *cell
	// instance is the one that is being evaluated, if any, and gaps say why it has stand-ins.
	instance     *config.Address
	gaps         gaps
	unknownExprs []hclsyntax.Expression
}

// prepare does what all frames share, and reports whether they can go on.
func (e *evaluation) prepare() bool {
	switch o := e.node.Object.(type) {
	case *config.ProviderBlock:
		return e.prepareProvider(o)
	case *config.Resource:
		return o.Role == config.RoleForeign || e.prepareResource(o)
	}
	return true
}

func (e *evaluation) evaluate() {
	scope := e.frame.scope
	switch o := e.node.Object.(type) {
	case *config.Variable:
		e.cell.value = e.variable(o)
	case config.Validation:
		e.validate(o.Variable, scope)
	case *config.Local:
		// Nothing walks the value yet, so a chain of locals is not paid for at each link.
		e.cell.value = e.uncharged(o.Value.Syntax, scope)
	case *config.Output:
		e.cell.value = e.output(o)
	case *config.ModuleCall:
		e.expandCall(o)
	case *config.ProviderBlock:
		e.evaluateProvider(o)
	case *config.Check:
		e.evaluateCheck(o)
	case *config.ImportBlock:
		e.evaluateImport(o)
	case *config.Resource:
		e.evaluateResource(o)
	}
}

func (e *evaluation) publish() {
	switch o := e.node.Object.(type) {
	case *config.Variable, *config.Local, *config.Output:
		e.frame.scope.Variables[o.Declared().Key] = e.cell.value
	case *config.ModuleCall:
		e.open(o)
	case config.Completion:
		e.complete(o.ModuleCall)
	case *config.ProviderBlock:
		if e.frame.providers == nil {
			e.frame.providers = map[*config.ProviderBlock]providerConfig{}
		}
		e.frame.providers[o] = e.cell.provider
		e.noteInstances(o)
		e.result.pending = e.result.pending && (e.cell.provider.settings.HasPending() || o.Repeats()) // its resources see no more
	case *config.ImportBlock:
		e.publishImports()
	case *config.Resource:
		e.publishResource(o)
	}
}

func (e *evaluation) say(diag *hcl.Diagnostic) {
	if e.instance != nil && diag.Severity == hcl.DiagError {
		diag.Extra = *e.instance
	}
	e.cell.Add(diag)
}

func (e *evaluation) fail(at hcl.Range, summary, format string, args ...any) {
	e.say(config.ErrorAt(at, summary, format, args...))
}

func (e *evaluation) failed() bool {
	return e.budget.Err() != nil || e.cell.Errors > 0
}

// value evaluates an expression and pays for walking the result. After an error it is unknown.
func (e *evaluation) value(expr hclsyntax.Expression, scope *hcl.EvalContext) cty.Value {
	v := e.uncharged(expr, scope)
	if e.budget.Charge(v) != nil {
		return cty.DynamicVal
	}
	return v
}

func (e *evaluation) uncharged(expr hclsyntax.Expression, scope *hcl.EvalContext) cty.Value {
	at := expr.Range()
	if e.budget.SpendExpression(at) != nil {
		return cty.DynamicVal
	}
	v, diags := expr.Value(scope)
	for _, diag := range diags[:min(len(diags), config.MaxSyntaxErrors)] {
		e.say(config.WithoutValues(diag, false))
	}
	if diags.HasErrors() || e.budget.Err() != nil {
		return cty.DynamicVal
	}
	if !v.IsKnown() {
		bare, marks := v.Unmark()
		return bare.WithMarks(fewGaps(e.trace(expr, scope, marks)))
	}
	return v
}

// given returns what a variable of the frame is set to.
func (e *evaluation) given(v *config.Variable) (expr *config.Expression, at hcl.Range) {
	if e.node.Site.Parent == nil {
		return nil, e.variables[v].At
	}
	if expr = e.node.Site.Argument(v); expr != nil {
		return expr, expr.Syntax.Range()
	}
	return nil, v.At
}

func (e *evaluation) variable(v *config.Variable) cty.Value {
	held := e.variables[v].Value
	if e.frame.parent != nil {
		var given config.Argument
		var expr *config.Expression
		if expr, given.At = e.given(v); expr != nil {
			given.Value = e.uncharged(expr.Syntax, e.frame.caller)
		}
		held = e.passTo(v, given)
	}
	if v.Sensitive && e.budget.Charge(held) == nil {
		e.cell.secrets = plain(held).SensitiveTexts()
	}
	return held
}

// passTo returns what a child module's variable holds when its call gives it an argument.
func (e *evaluation) passTo(v *config.Variable, given config.Argument) cty.Value {
	if given.Value != cty.NilVal && !v.Ephemeral && e.holdsEphemeral(given.Value) {
		e.fail(given.At, "Ephemeral value not allowed", "%s does not set ephemeral = true, so it cannot be given an ephemeral value.", config.Within(e.node.Site.Address, v.Key))
	}
	held, problem := v.Accept(given, e.budget)
	if problem != nil {
		e.say(problem)
	}
	return held
}

func (e *evaluation) validate(v *config.Variable, scope *hcl.EvalContext) {
	_, at := e.given(v)
	module := e.node.Site.Address
	if !e.idle {
		module = e.frame.address
	}
	for _, c := range v.Validations {
		if message, holds := e.test(c, scope); !holds {
			e.fail(at, "Invalid value for variable", "%s\n\nThis was checked by the validation rule of %s at %s.",
				message, config.Within(module, v.Key), c.Test.Syntax.Range())
		}
	}
}
