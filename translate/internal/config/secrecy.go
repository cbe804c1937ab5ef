package config

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/secret"
	"github.com/tfkube/tfkube/translate/internal/syntax"
)

// spans holds ranges of source by file name.
type spans map[string][]hcl.Range

func (s spans) add(r hcl.Range) { s[r.Filename] = append(s[r.Filename], r) }

// tidy sorts the ranges of each file and joins those that overlap.
func (s spans) tidy() {
	for name, ranges := range s {
		var joined []hcl.Range
		for _, r := range slices.SortedFunc(slices.Values(ranges), func(a, b hcl.Range) int { return a.Start.Byte - b.Start.Byte }) {
			if last := len(joined) - 1; last >= 0 && r.Start.Byte < joined[last].End.Byte {
				joined[last] = hcl.RangeOver(joined[last], r)
			} else {
				joined = append(joined, r)
			}
		}
		s[name] = joined
	}
}

// overlap reports whether r overlaps any of the spans, which must be tidy.
func (s spans) overlap(r hcl.Range) bool {
	ranges := s[r.Filename]
	i, _ := slices.BinarySearchFunc(ranges, r.Start.Byte+1, func(span hcl.Range, start int) int { return span.End.Byte - start })
	return i < len(ranges) && ranges[i].Start.Byte < r.End.Byte
}

// secrecy is where the source may spell out a sensitive value. It is found by
// following references back from each sensitive place, without evaluating, so
// it also serves a configuration that has errors.
type secrecy struct {
	spans   spans
	objects map[object]bool
	// suspected is set if the source has anything to do with secrets.
	suspected bool
}

// A caller is a module block, and the module that it is in.
type caller struct {
	*call
	in *module
}

type secretTracer struct {
	secrecy
	sources sources
	callers map[*module][]caller
	callees map[*call]*module
	// queue holds the expressions whose references are yet to be followed.
	queue []secretExpression
}

type secretExpression struct {
	in       *module
	expr     hclsyntax.Expression
	repeated *expression // what each.value comes from
}

func (c *Config) findSecrets() secrecy {
	t := &secretTracer{
		secrecy: secrecy{spans: spans{}, objects: map[object]bool{}},
		sources: c.sources, callers: map[*module][]caller{}, callees: map[*call]*module{},
	}
	if c.root != nil {
		t.findCalls(c.root)
	}
	for _, m := range c.modules {
		for _, o := range m.objects {
			t.seed(m, o)
		}
	}
	for len(t.queue) > 0 {
		next := t.queue[0]
		t.queue = t.queue[1:]
		t.follow(next)
	}
	for _, src := range c.sources {
		for _, block := range src.blocks {
			if block.Type == "provider" {
				t.seedCredentials(block.Body)
			}
		}
		t.suspected = t.suspected || mentionsSecrets(src.data)
	}
	t.spans.tidy()
	return t.secrecy
}

func mentionsSecrets(source []byte) bool {
	return secret.Mentioned(source) ||
		slices.ContainsFunc([]string{"sensitive", "password", "token"}, func(word string) bool { return bytes.Contains(source, []byte(word)) })
}

func (t *secretTracer) findCalls(s *site) {
	for c, child := range s.children {
		if child.module != nil && t.callees[c] != child.module {
			t.callees[c] = child.module
			t.callers[child.module] = append(t.callers[child.module], caller{c, s.module})
			t.findCalls(child)
		}
	}
}

// seed hides the places in one object that are sensitive in themselves.
func (t *secretTracer) seed(m *module, o object) {
	var repeated *expression
	var resourceType string
	switch o := o.(type) {
	case *variable:
		if o.sensitive {
			t.hideObject(m, o)
		}
	case *output:
		if o.sensitive {
			t.hideObject(m, o)
		}
	case *call:
		repeated = o.forEach
	case *resource:
		repeated, resourceType = o.forEach, o.address.Type
	}
	hide := func(expr hclsyntax.Expression) { t.hide(secretExpression{m, expr, repeated}) }
	body := o.declared().block.Body
	for name, attr := range body.Attributes {
		if secret.IsDataArgument(resourceType, name) {
			hide(attr.Expr)
		}
	}
	_ = hclsyntax.VisitAll(body, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.FunctionCallExpr:
			if strings.TrimPrefix(n.Name, "core::") == "sensitive" && len(n.Args) > 0 {
				hide(n.Args[0])
			}
		case *hclsyntax.ObjectConsExpr:
			for _, expr := range secretManifestData(n) {
				hide(expr)
			}
		case *hclsyntax.TemplateExpr:
			if secret.InText(t.sources.text(n.SrcRange)) {
				hide(n)
			}
		}
		return nil
	})
}

// secretManifestData returns the data of an object that is written as a Secret.
func secretManifestData(object *hclsyntax.ObjectConsExpr) (data []hclsyntax.Expression) {
	isSecret := false
	for _, item := range object.Items {
		switch key, _ := syntax.ConstantString(item.KeyExpr); {
		case key == "kind":
			kind, _ := syntax.ConstantString(item.ValueExpr)
			isSecret = kind == secret.Kind
		case secret.IsDataField(key):
			data = append(data, item.ValueExpr)
		}
	}
	if !isSecret {
		return nil
	}
	return data
}

// seedCredentials hides how a provider connects, at any depth of its body.
func (t *secretTracer) seedCredentials(body *hclsyntax.Body) {
	_ = hclsyntax.VisitAll(body, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.Attribute:
			if isCredential(n.Name) {
				t.spans.add(n.Expr.Range())
			}
		case *hclsyntax.ObjectConsExpr:
			for _, item := range n.Items {
				if key, _ := syntax.ConstantString(item.KeyExpr); isCredential(key) {
					t.spans.add(item.ValueExpr.Range())
				}
			}
		}
		return nil
	})
}

// isCredential includes env, which is how an exec block passes them.
func isCredential(name string) bool {
	return name == "env" || slices.ContainsFunc([]string{"token", "password", "secret", "key"}, func(word string) bool { return strings.Contains(name, word) })
}

func (t *secretTracer) hide(found secretExpression) {
	t.spans.add(found.expr.Range())
	t.queue = append(t.queue, found)
}

func (t *secretTracer) follow(found secretExpression) {
	for _, traversal := range found.expr.Variables() {
		key, name, _ := strings.Cut(traversal.RootName(), " ")
		o := found.in.byKey[key]
		if c, isCall := o.(*call); isCall && t.callees[c] != nil {
			for _, out := range t.callees[c].outputs {
				if name == "" || name == out.name {
					t.hideObject(t.callees[c], out)
				}
			}
		} else if key == "each.value" && found.repeated != nil {
			t.hide(secretExpression{in: found.in, expr: found.repeated.syntax})
			found.repeated = nil
		} else if o != nil {
			t.hideObject(found.in, o)
		}
	}
}

// hideObject hides all that gives an object its value.
func (t *secretTracer) hideObject(m *module, o object) {
	if t.objects[o] {
		return
	}
	t.objects[o] = true
	attributes := o.declared().block.Body.Attributes
	for _, name := range []string{"default", "value", "input"} {
		if attr := attributes[name]; attr != nil {
			t.hide(secretExpression{in: m, expr: attr.Expr})
		}
	}
	if v, isVariable := o.(*variable); isVariable {
		for _, c := range t.callers[m] {
			if argument := c.arguments[v.name]; argument != nil {
				t.hide(secretExpression{c.in, argument.syntax, c.forEach})
			}
		}
	}
}

// hiddenSpans adds the tfvars files to the configuration's own spans.
func (p *Program) hiddenSpans() spans {
	found := p.config.hidden()
	all := spans{}
	for v, ranges := range p.written {
		if v == nil && found.suspected || v != nil && found.objects[v] {
			for _, r := range ranges {
				all.add(r)
			}
		}
	}
	all.tidy()
	maps.Copy(all, found.spans)
	return all
}
