package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/syntax"
)

// merge replaces the first steps of a traversal by one name.
func merge(expr *hclsyntax.ScopeTraversalExpr, steps int, name string) {
	root := hcl.TraverseRoot{Name: name, SrcRange: expr.Traversal[:steps].SourceRange()}
	expr.Traversal = append(hcl.Traversal{root}, expr.Traversal[steps:]...)
}

func (r *resolver) reference(expr *hclsyntax.ScopeTraversalExpr) {
	root, second := syntax.StepName(expr.Traversal, 0), syntax.StepName(expr.Traversal, 1)
	key := root + "." + second
	switch {
	case slices.Contains(r.iterators, root):
		if second == "key" || second == "value" {
			merge(expr, 2, key)
		} else {
			r.wholeIterators[root] = true
		}
	case root == "self" && r.self != nil:
		r.self.wanted = &projection{whole: true}
	case root == "self":
		r.invalid(expr, `Invalid "self" reference`, `The "self" object is available only in postcondition blocks, provisioners and connections.`)
	case second == "":
		r.incomplete(expr)
	case root == "count" || root == "each":
		r.repetitionReference(expr, key)
	case root == "path" || root == "terraform" || root == "tofu":
		r.builtInReference(expr, key)
	case root == "data" || root == "ephemeral" || root == "resource":
		if name := syntax.StepName(expr.Traversal, 2); name != "" {
			r.objectReference(expr, 3, strings.TrimPrefix(key, "resource.")+"."+name)
		} else {
			r.incomplete(expr)
		}
	default:
		r.objectReference(expr, 2, key)
	}
}

// refuse reports a bad reference. As in Terraform, one in the content of a
// dynamic block is an error only once a block is generated.
func (r *resolver) refuse(at hcl.Range, summary, format string, args ...any) {
	switch {
	case r.generator == nil:
		r.errorf(at, summary, format, args...)
	case r.latent[r.generator] == nil:
		r.latent[r.generator] = errorAt(at, summary, format, args...)
	}
}

// invalid lets pass what is in the body of another provider's resource, whose schema might explain it.
func (r *resolver) invalid(expr *hclsyntax.ScopeTraversalExpr, summary, detail string) {
	if !r.orderOnly {
		r.refuse(expr.SrcRange, summary, "%s", detail)
	}
}

func (r *resolver) incomplete(expr *hclsyntax.ScopeTraversalExpr) {
	root := expr.Traversal.RootName()
	detail := "A reference to a resource type must be followed by at least one attribute access, specifying the resource name. If this is meant as text, put it in quotes."
	if slices.Contains([]string{"var", "local", "module", "data", "each", "count", "path", "terraform"}, root) {
		detail = `The "` + root + `" object cannot be accessed directly. Instead, access one of its attributes.`
	}
	r.invalid(expr, "Invalid reference", detail)
}

func (r *resolver) repetitionReference(expr *hclsyntax.ScopeTraversalExpr, key string) {
	root := expr.Traversal.RootName()
	switch {
	case key != "count.index" && key != "each.key" && key != "each.value":
		r.invalid(expr, `Invalid "`+root+`" attribute`, "The supported attributes are count.index, each.key and each.value.")
	case root == "count" && r.repeated.count == nil:
		r.invalid(expr, `Reference to "count" in non-counted context`,
			`The "count" object can only be used in "module", "resource", and "data" blocks, and only when the "count" argument is set.`)
	case root == "each" && r.repeated.forEach == nil:
		r.invalid(expr, `Reference to "each" in context without for_each`,
			`The "each" object can be used only in "module" or "resource" blocks, and only when the "for_each" argument is set.`)
	default:
		r.found.repeats = true
		merge(expr, 2, key)
	}
}

func (r *resolver) builtInReference(expr *hclsyntax.ScopeTraversalExpr, key string) {
	names := []string{"path.module", "path.root", "path.cwd", "terraform.workspace", "terraform.applying"}
	if key = strings.Replace(key, "tofu.", "terraform.", 1); !slices.Contains(names, key) {
		r.invalid(expr, `Invalid "`+expr.Traversal.RootName()+`" attribute`, "There is no "+key+"."+r.didYouMean(key, slices.Values(names)))
		return
	}
	merge(expr, 2, key)
}

func (r *resolver) objectReference(expr *hclsyntax.ScopeTraversalExpr, steps int, key string) {
	ref := &reference{to: r.byKey[key]}
	switch to := ref.to.(type) {
	case nil:
		r.undeclaredReference(expr, steps, key)
		return
	case *call:
		if ref.output = outputNamed(to, expr.Traversal); ref.output == "" {
			to.usedWhole = to.usedWhole || !r.orderOnly
			break
		}
		to.usedOutputs[ref.output] = true
		key = outputView(to, ref.output)
	case *resource:
		r.resourceReference(expr, expr.Traversal[steps:], to)
	}
	r.found.refs = append(r.found.refs, ref)
	merge(expr, steps, key)
}

// outputNamed returns the one output that a reference to a call selects, if it
// does. Such a reference waits for that output alone.
func outputNamed(c *call, traversal hcl.Traversal) string {
	if attrs := c.block.Body.Attributes; attrs["count"] != nil || attrs["for_each"] != nil {
		return syntax.StepName(traversal, 3)
	}
	return syntax.StepName(traversal, 2)
}

// outputView is the name of a call's value with only one output in it.
func outputView(c *call, output string) string { return c.key + " " + output }

func (r *resolver) resourceReference(expr *hclsyntax.ScopeTraversalExpr, rest hcl.Traversal, to *resource) {
	if r.orderOnly {
		return
	}
	if name := syntax.StepName(rest, 0); name != "" && to.block.Body.Attributes["count"] != nil {
		r.refuse(expr.SrcRange, "Missing resource instance key",
			`Because %s has "count" set, its attributes must be accessed on specific instances, as in %[1]s[count.index].%s.`, to.key, name)
	}
	if to.wanted == nil {
		to.wanted = &projection{}
	}
	to.wanted.along(rest).through(expr, r.parents).whole = true
}

func (r *resolver) undeclaredReference(expr *hclsyntax.ScopeTraversalExpr, steps int, key string) {
	root := expr.Traversal.RootName()
	kind, known := map[string]string{"var": "input variable", "local": "local value", "module": "module"}[root]
	if !known {
		kind = "resource"
	}
	at := expr.Traversal[:steps].SourceRange()
	switch {
	case r.fragment:
		r.undeclared[key] = true
		merge(expr, steps, key)
	case r.orderOnly && (r.generator != nil || !known && !strings.Contains(key, kubernetes)):
	default:
		r.refuse(at, "Reference to undeclared "+kind, "No %s is declared as %s in this module.%s", kind, key, r.didYouMean(key, r.referable))
	}
}

// referable lists the names that expressions may use.
func (m *module) referable(yield func(string) bool) {
	for key := range m.byKey {
		if !strings.Contains(key, " ") && !yield(key) {
			return
		}
	}
}
