package syntax

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Definitions returns the expressions that a reference may take its value from:
// a local's, a variable's default, arguments and tfvars, or a for_each. It errs
// toward too many. shared is set if something that is not a Kubernetes resource
// may read the same value.
func (x *Index) Definitions(reference hcl.Traversal) (definitions []hclsyntax.Expression, shared bool) {
	at, root := reference.SourceRange(), reference.RootName()
	for _, block := range slices.Backward(x.Enclosing(&at)) {
		iterator := "each"
		if block.Type == "dynamic" {
			iterator = Iterator(block)
		}
		if forEach := block.Body.Attributes["for_each"]; forEach != nil && iterator == root {
			return []hclsyntax.Expression{forEach.Expr}, false
		}
	}
	name := StepName(reference, 1)
	if name == "" || root != "var" && root != "local" {
		return nil, false
	}
	add := func(attribute *hclsyntax.Attribute) {
		if attribute != nil {
			definitions = append(definitions, attribute.Expr)
		}
	}
	for _, filename := range x.files.Filenames() {
		body, sameModule := x.Body(filename), path.Dir(filename) == path.Dir(at.Filename)
		if root == "var" && sameModule {
			add(body.Attributes[name])
		}
		for _, block := range body.Blocks {
			switch {
			case root == "var" && block.Type == "module" && calls(block) == path.Dir(at.Filename):
				add(block.Body.Attributes[name])
			case !sameModule:
			case root == "var" && block.Type == "variable" && slices.Contains(block.Labels, name):
				add(block.Body.Attributes["default"])
			case root == "local" && block.Type == "locals":
				add(block.Body.Attributes[name])
			case isForeign(block):
				shared = shared || refersTo(block, root, name)
			}
		}
	}
	return definitions, shared
}

// calls returns the folder of the module that a block calls, if its source is a local path.
func calls(module *hclsyntax.Block) string {
	if source := module.Body.Attributes["source"]; source != nil {
		if text, ok := Literal(source.Expr); ok && strings.HasPrefix(text, ".") {
			return path.Join(path.Dir(source.SrcRange.Filename), text)
		}
	}
	return ""
}

// isForeign reports whether a block has effects that the simulation does not show.
func isForeign(block *hclsyntax.Block) bool {
	switch block.Type {
	case "resource", "data":
		return len(block.Labels) > 0 && !strings.HasPrefix(block.Labels[0], "kubernetes_")
	case "module":
		return calls(block) == ""
	}
	return block.Type == "provider"
}

func refersTo(block *hclsyntax.Block, root, name string) bool {
	for attribute := range maps.Values(block.Body.Attributes) {
		if slices.ContainsFunc(attribute.Expr.Variables(), func(t hcl.Traversal) bool { return t.RootName() == root && StepName(t, 1) == name }) {
			return true
		}
	}
	return slices.ContainsFunc(block.Body.Blocks, func(nested *hclsyntax.Block) bool { return refersTo(nested, root, name) })
}
