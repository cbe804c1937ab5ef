package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/syntax"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// A role says how far a resource is evaluated.
type role uint8

const (
	foreign   role = iota // of another provider: only its instance keys
	simulated             // of the kubernetes provider: visited by the host
	builtIn               // terraform_data, which returns its input
)

// A resource is a resource, data or ephemeral block.
type resource struct {
	declaration
	repetition
	address Address // within its module
	role    role
	source  string // of its provider
	alias   string
	body    *hclsyntax.Body // without the arguments that Terraform itself reads

	lifecycle      Lifecycle
	ignored        []hcl.Traversal
	triggers       []target
	preconditions  []condition
	postconditions []condition

	// wanted is the part that expressions refer to, or nil if none does.
	wanted *projection
}

// importBlock adopts an existing object.
type importBlock struct {
	declaration
	repetition
	to           target
	id, identity *expression
}

// A target is an address, perhaps followed by attributes, whose keys may be computed.
type target struct {
	steps []targetStep
	at    hcl.Range
}

// A targetStep has a name or a key.
type targetStep struct {
	name string
	key  *expression
}

func (d *decoder) declareResource(mode Mode, block *hclsyntax.Block) {
	r := &resource{address: Address{Mode: mode, Type: block.Labels[0], Name: block.Labels[1]}}
	d.declare(r, r.address.String(), block)
	localName, _, _ := strings.Cut(r.address.Type, "_")
	if attr := block.Body.Attributes["provider"]; attr != nil {
		localName, r.alias = d.providerReference(attr.Expr)
	}
	switch r.source = d.sourceOf(localName); {
	case r.source == kubernetesSource && mode != ephemeral:
		r.role = simulated
	case r.address.Type == "terraform_data" && mode == Managed:
		r.role = builtIn
	}
}

func (d *decoder) decodeResource(r *resource) {
	body := r.block.Body
	r.body = without(body, "count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection")
	s := d.scope(&r.uses)
	r.repetition, r.after = s.repetition(body), d.dependsOn(body)
	s = s.inside(r.repetition)
	if r.role == foreign {
		var order needs
		s.needs, s.orderOnly = &order, true
		s.body(r.body)
		r.after = append(r.after, order.refs...)
		return
	}
	if s.body(r.body); r.role == builtIn {
		d.expect(&hclsyntax.Block{Body: r.body}, layout{optional: []string{"input", "triggers_replace"}})
	}
	for i, block := range blocksOf(body, "lifecycle") {
		if i > 0 {
			d.errorf(block.DefRange(), "Duplicate lifecycle block", "This resource already has a lifecycle block.")
		}
		d.decodeLifecycle(r, block, s)
	}
}

func (d *decoder) decodeLifecycle(r *resource, block *hclsyntax.Block, s scope) {
	allowed := layout{blocks: []string{"precondition", "postcondition", "action_trigger"}}
	if r.address.Mode == Managed {
		allowed.optional = []string{"create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by"}
	}
	d.expect(block, allowed)
	body := block.Body
	r.lifecycle.CreateBeforeDestroy = d.flag(body, "create_before_destroy", false)
	r.lifecycle.PreventDestroy = d.flag(body, "prevent_destroy", false)
	if attr := body.Attributes["ignore_changes"]; attr != nil && hcl.ExprAsKeyword(attr.Expr) == "all" {
		r.lifecycle.IgnoreAll = true
	} else {
		for _, item := range d.list(body, "ignore_changes") {
			traversal, diags := hcl.AbsTraversalForExpr(unquoted(item))
			if d.add(diags...); !diags.HasErrors() {
				r.ignored = append(r.ignored, traversal)
			}
		}
	}
	for _, item := range d.list(body, "replace_triggered_by") {
		d.decodeTrigger(r, s.target(item))
	}
	r.preconditions = s.conditions(body, "precondition")
	s.self = r
	r.postconditions = s.conditions(body, "postcondition")
}

func (d *decoder) decodeTrigger(r *resource, t target) {
	var key string
	if len(t.steps) >= 2 {
		key = t.steps[0].name + "." + t.steps[1].name
	}
	switch on, _ := d.byKey[key].(*resource); {
	case on != nil && on.role == builtIn:
		r.uses.refs = append(r.uses.refs, &reference{to: on})
		r.triggers = append(r.triggers, t)
	case on != nil:
		r.after = append(r.after, &reference{to: on})
		r.triggers = append(r.triggers, t)
	case t.steps != nil && !d.fragment:
		d.errorf(t.at, "Invalid replace_triggered_by expression", "Only the managed resources that this module declares may be used in replace_triggered_by.")
	}
}

func (d *decoder) decodeImport(i *importBlock) {
	body := i.block.Body
	if !d.expect(i.block, layout{required: []string{"to"}, optional: []string{"id", "identity", "for_each", "provider"}}) {
		return
	}
	s := d.scope(&i.uses)
	i.repetition = s.repetition(body)
	s = s.inside(i.repetition)
	i.to, i.id, i.identity = s.target(body.Attributes["to"].Expr), s.attribute(body, "id"), s.attribute(body, "identity")
	if (i.id == nil) == (i.identity == nil) {
		d.errorf(i.at, "Invalid import block", "Exactly one of 'id' or 'identity' must be specified.")
	}
}

// target returns no steps after an error.
func (s scope) target(expr hclsyntax.Expression) target {
	t := target{at: expr.Range()}
	if t.steps = s.targetSteps(expr); t.steps == nil {
		s.errorf(t.at, "Invalid address", "An address of a resource or a module is required, such as kubernetes_pod_v1.web[0].")
	}
	return t
}

func (s scope) targetSteps(expr hclsyntax.Expression) (steps []targetStep) {
	var traversal hcl.Traversal
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		traversal = e.Traversal
	case *hclsyntax.RelativeTraversalExpr:
		if steps = s.targetSteps(e.Source); steps != nil {
			traversal = e.Traversal
		}
	case *hclsyntax.IndexExpr:
		if steps = s.targetSteps(e.Collection); steps != nil {
			steps = append(steps, targetStep{key: s.resolve(e.Key)})
		}
	}
	for i, step := range traversal {
		if index, ok := step.(hcl.TraverseIndex); ok {
			key := &hclsyntax.LiteralValueExpr{Val: index.Key, SrcRange: index.SrcRange}
			steps = append(steps, targetStep{key: &expression{syntax: key}})
		} else {
			steps = append(steps, targetStep{name: syntax.StepName(traversal, i)})
		}
	}
	return steps
}

// route reads the address at the start of t, and returns the steps after it. It
// reports false if the address is malformed or keyOf gives no valid key.
func (t target) route(keyOf func(*expression) any) (r route, rest []targetStep, ok bool) {
	for rest = t.steps; len(rest) > 0 && (len(r) == 0 || r[len(r)-1].isModule()); {
		if len(rest) < 2 || rest[0].key != nil || rest[1].key != nil {
			return nil, nil, false
		}
		s := segment{name: rest[0].name + "." + rest[1].name}
		if rest = rest[2:]; len(rest) > 0 && rest[0].key != nil {
			if s.key, rest = keyOf(rest[0].key), rest[1:]; s.key == nil {
				return nil, nil, false
			}
		}
		r = append(r, s)
	}
	return r, rest, len(r) > 0
}

// instanceKey returns the int or string that v holds, or nil.
func instanceKey(v cty.Value) any {
	switch v, _ = v.Unmark(); {
	case !v.IsKnown() || v.IsNull():
	case v.Type() == cty.String:
		return v.AsString()
	case v.Type() == cty.Number:
		if n, whole := wholeNumber(v); whole && n >= 0 {
			return int(n)
		}
	}
	return nil
}

func stepOf(key any) value.Step {
	if index, ok := key.(int); ok {
		return value.Step{Index: index, IsIndex: true}
	}
	name, _ := key.(string)
	return value.Step{Key: name}
}
