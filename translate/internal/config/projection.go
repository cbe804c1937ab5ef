package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/syntax"
)

// A projection is the part of a value that references reach. A deployment has
// thousands of attributes, and is usually asked for its name.
type projection struct {
	whole      bool
	attributes map[string]*projection
	element    *projection // reached by any index or splat
}

func (p *projection) elements() *projection {
	if p.element == nil {
		p.element = &projection{}
	}
	return p.element
}

func (p *projection) along(traversal hcl.Traversal) *projection {
	for i := range traversal {
		name := syntax.StepName(traversal, i)
		if name == "" {
			p = p.elements()
			continue
		}
		if p.attributes == nil {
			p.attributes = map[string]*projection{}
		}
		if p.attributes[name] == nil {
			p.attributes[name] = &projection{}
		}
		p = p.attributes[name]
	}
	return p
}

// through follows the indexes and attributes that the parents of expr apply to it.
func (p *projection) through(expr hclsyntax.Node, parents []hclsyntax.Node) *projection {
	for _, parent := range slices.Backward(parents) {
		switch parent := parent.(type) {
		case *hclsyntax.RelativeTraversalExpr:
			p = p.along(parent.Traversal)
		case *hclsyntax.IndexExpr:
			if parent.Collection != expr {
				return p
			}
			p = p.elements()
		case *hclsyntax.SplatExpr:
			each, simple := hcl.UnwrapExpression(parent.Each).(*hclsyntax.RelativeTraversalExpr)
			if parent.Source != expr || !simple || each.Source != hclsyntax.Expression(parent.Item) {
				return p
			}
			return p.elements().along(each.Traversal)
		case interface{ UnwrapExpression() hcl.Expression }:
		default:
			return p
		}
		expr = parent
	}
	return p
}

// ofElements returns what is wanted of each element of a collection.
func (p *projection) ofElements() *projection {
	if p.whole || p.attributes != nil || p.element == nil {
		return everything
	}
	return p.element
}

// ofField returns what is wanted of an object's attribute, or nil.
func (p *projection) ofField(name string) *projection {
	if p.whole || p.element != nil {
		return everything
	}
	return p.attributes[name]
}

var everything = &projection{whole: true}
