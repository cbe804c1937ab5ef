package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/provider/builtin"
)

// A role says how far a resource is evaluated.
type role uint8

const (
	foreign   role = iota // of another provider: only its instance keys
	simulated             // of the kubernetes provider: visited by the host
	builtIn               // terraform_data: visited too, but its unknowns are not reported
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
	case r.address.Type == builtin.TypeName && mode == Managed:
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
	s.body(r.body)
	for i, block := range blocksOf(body, "lifecycle") {
		if i > 0 {
			d.errorf(block.DefRange(), "Duplicate lifecycle block", "This resource already has a lifecycle block.")
		}
		d.decodeLifecycle(r, block, s)
	}
}
