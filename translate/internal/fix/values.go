package fix

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/syntax"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// written returns the attribute that path lies in, and the steps that go on into its value.
func (e *editor) written(inst *config.Instance, path value.Path) (*hclsyntax.Attribute, value.Path) {
	for end := 1; end <= len(path); end++ {
		if attribute := e.Attribute(inst.Config.At(path[:end]).Source()); attribute != nil {
			return attribute, path[end:]
		}
	}
	return nil, nil
}

// blockAt returns the block that path names, or nil.
func (e *editor) blockAt(inst *config.Instance, path value.Path) *hclsyntax.Block {
	if len(path) == 0 {
		return e.Block(&inst.Range)
	}
	return e.Block(inst.Config.At(path).Source())
}

// descend follows path through object and list expressions, for as far as they are written out.
func descend(expr hclsyntax.Expression, path value.Path) (hclsyntax.Expression, value.Path) {
	for ; len(path) > 0; path = path[1:] {
		switch written := expr.(type) {
		case *hclsyntax.ObjectConsExpr:
			item, found := syntax.Member(written, path[0].Key)
			if !found {
				return expr, path
			}
			expr = item.ValueExpr
		case *hclsyntax.TupleConsExpr:
			if !path[0].IsIndex || path[0].Index >= len(written.Exprs) {
				return expr, path
			}
			expr = written.Exprs[path[0].Index]
		default:
			return expr, path
		}
	}
	return expr, nil
}

// respell writes text in place of the literals that the value at path comes from, wherever those are.
func (e *editor) respell(inst *config.Instance, path value.Path, to *value.Value) {
	attribute, rest := e.written(inst, path)
	from := inst.Config.At(path)
	if attribute == nil || !writable(from) || !writable(to) {
		e.fail()
		return
	}
	expr, _ := descend(attribute.Expr, rest)
	literals := map[hclsyntax.Expression]bool{}
	e.findLiterals(expr, from.Text(), literals, map[hclsyntax.Expression]bool{})
	if len(literals) == 0 {
		e.fail()
	}
	for literal := range literals {
		e.replace(literal.Range(), expression(to))
	}
}

// findLiterals collects the literals with a text in expr and, if it has none, in what it refers to.
func (e *editor) findLiterals(expr hclsyntax.Expression, text string, found, seen map[hclsyntax.Expression]bool) {
	if seen[expr] {
		return
	}
	seen[expr] = true
	parts := map[hclsyntax.Node]bool{}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if template, ok := node.(*hclsyntax.TemplateExpr); ok {
			for _, part := range template.Parts {
				parts[part] = true
			}
		}
		if candidate, ok := node.(hclsyntax.Expression); ok && !parts[node] {
			if spelled, ok := syntax.Literal(candidate); ok && spelled == text && !e.installed(candidate.Range().Filename) {
				found[candidate] = true
			}
		}
		return nil
	})
	for _, reference := range expr.Variables() {
		if definitions, shared := e.Definitions(reference); !shared {
			for _, definition := range definitions {
				e.findLiterals(definition, text, found, seen)
			}
		}
	}
}

// set writes a value that the configuration lacks: a map's member, an attribute or a block.
// state is the tree that has it, from which the blocks around it are taken if they are missing too.
func (e *editor) set(change *simulate.Change, path value.Path, state *value.Value) {
	inst, block := change.Instance, change.Type.Schema()
	missing := 1 + slices.IndexFunc(prefixes(path), func(p value.Path) bool {
		return inst.Config.At(p).IsZero() && inst.Config.At(p).Kind() != value.KindMap
	})
	if missing == 0 {
		e.fail()
		return
	}
	path = path[:missing]
	field, v := block.FieldAt(path), state.At(path)
	if v == nil && field != nil {
		v = field.Zero()
	}
	if !writable(v) || state.MarksAt(path)&value.Sensitive != 0 {
		e.fail()
		return
	}
	if attribute, rest := e.written(inst, path); attribute != nil {
		e.setWithin(attribute.Expr, rest, v)
		return
	}
	parent := path[:len(path)-1]
	if path[len(path)-1].IsIndex {
		parent = parent[:len(parent)-1]
	}
	switch around := e.blockAt(inst, parent); {
	case around == nil || around.Body.Attributes[field.Name] != nil:
		e.fail()
	case field.IsBlock:
		e.addBlock(around, fieldText(field, v))
	default:
		e.addAttribute(around, fieldText(field, v))
	}
}

// setWithin adds a member to the map that expr gives.
func (e *editor) setWithin(expr hclsyntax.Expression, path value.Path, v *value.Value) {
	expr, path = descend(expr, path)
	if len(path) != 1 || path[0].IsIndex {
		e.fail()
		return
	}
	member := keyText(path[0].Key) + " = " + expression(v)
	if object, ok := expr.(*hclsyntax.ObjectConsExpr); ok {
		e.addMember(object, member)
		return
	}
	at := expr.Range()
	e.insert(at.Filename, at.Start.Byte, "merge({ "+member+" }, ")
	e.insert(at.Filename, at.End.Byte, ")")
}

func prefixes(path value.Path) (all []value.Path) {
	for i := range path {
		all = append(all, path[:i+1])
	}
	return all
}

// extendList adds an item to a block's list attribute, which starts from initial if it is not there.
func (e *editor) extendList(block *hclsyntax.Block, name string, initial, items []string) {
	attribute := block.Body.Attributes[name]
	if attribute == nil {
		e.addAttribute(block, listText(name, slices.Concat(initial, items)))
		return
	}
	list, ok := attribute.Expr.(*hclsyntax.TupleConsExpr)
	if !ok {
		e.fail()
		return
	}
	e.addItem(list, strings.Join(items, ", "))
}

func listText(name string, items []string) string {
	return name + " = [" + strings.Join(items, ", ") + "]"
}
