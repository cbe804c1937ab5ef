package config

import (
	"context"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
	"github.com/tfkube/tfkube/translate/internal/config/jsonvalue"
	"github.com/tfkube/tfkube/translate/internal/syntax"
)

// A JSONForm says how to read a JSON object as a body, so that the rest of the
// package sees only native syntax. A property that it does not name is an
// attribute whose strings are templates. Inside a resource only the provider's
// schema can tell a block from an attribute: see [blocksOfJSON].
type JSONForm struct {
	labels   int
	blocks   map[string]*JSONForm
	code     []string // attributes whose strings are references, keywords or types
	verbatim []string // attributes whose strings are taken literally
	Literal  bool     // all attributes are
}

func moduleForm() *JSONForm {
	plain, literal := &JSONForm{}, &JSONForm{Literal: true}
	resource := &JSONForm{labels: 2, code: []string{"provider", "depends_on"}, blocks: map[string]*JSONForm{
		"provisioner": {labels: 1, code: []string{"when", "on_failure"}, blocks: map[string]*JSONForm{"connection": plain}}, "connection": plain,
		"lifecycle": {
			code:   []string{"ignore_changes", "replace_triggered_by"},
			blocks: map[string]*JSONForm{"precondition": plain, "postcondition": plain, "action_trigger": {code: []string{"events", "actions", "on_failure"}}},
		},
	}}
	return &JSONForm{blocks: map[string]*JSONForm{
		"terraform": {Literal: true, code: []string{"language"}, blocks: map[string]*JSONForm{
			"required_providers": literal, "cloud": literal, "encryption": literal,
			"backend": {labels: 1, Literal: true}, "provider_meta": {labels: 1, Literal: true},
		}},
		"variable": {
			labels: 1, code: []string{"type"}, verbatim: []string{"default", "description"},
			blocks: map[string]*JSONForm{"validation": plain},
		},
		"output": {
			labels: 1, code: []string{"depends_on", "type"}, verbatim: []string{"description"},
			blocks: map[string]*JSONForm{"precondition": plain},
		},
		"locals":   plain,
		"module":   {labels: 1, code: []string{"depends_on", "providers"}, blocks: map[string]*JSONForm{"lifecycle": plain}},
		"language": {Literal: true, code: []string{"edition", "experiments"}, blocks: map[string]*JSONForm{"compatible_with": literal}},
		"provider": {labels: 1},
		"resource": resource, "data": resource, "ephemeral": resource,
		"moved":   {code: []string{"from", "to"}},
		"removed": {code: []string{"from"}, blocks: resource.blocks},
		"import":  {code: []string{"to", "provider"}},
		"check":   {labels: 1, blocks: map[string]*JSONForm{"assert": plain, "data": resource}},
		"action":  {labels: 2, code: []string{"provider"}, blocks: map[string]*JSONForm{"config": plain}},
	}}
}

// jsonComment is the name of a property that a body ignores.
const jsonComment = "//"

type jsonReader struct {
	Report
	ctx     context.Context
	nesting int
}

func parseJSON(src *Source, form *JSONForm, nesting int) (*hclsyntax.Body, hcl.Diagnostics) {
	if form.Literal {
		if body := literalBody(src); body != nil {
			return body, nil
		}
	}
	root, diags := hcljson.ParseExpression(src.Data, src.name)
	if diags.HasErrors() {
		return nil, diags
	}
	r := jsonReader{ctx: src.ctx, nesting: nesting}
	body := r.body(root, form)
	if err := src.ctx.Err(); err != nil {
		return nil, hcl.Diagnostics{budget.Diagnostic(err, hcl.Range{})}
	}
	return body, r.Diags
}

// literalBody reads a file of values, whose parts need no ranges. It returns nil if HCL has an error to word.
func literalBody(src *Source) *hclsyntax.Body {
	properties, err := jsonvalue.Properties(src.Data)
	if err != nil {
		return nil
	}
	lines := syntax.NewLines(src.Data)
	rangeOf := func(s jsonvalue.Span) hcl.Range {
		return hcl.Range{Filename: src.name, Start: lines.At(s.Start), End: lines.At(s.End)}
	}
	whole := rangeOf(jsonvalue.Span{End: len(src.Data)})
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: whole, EndRange: whole}
	for _, p := range properties {
		if body.Attributes[p.Name] != nil {
			return nil
		}
		if name, at := rangeOf(p.NameAt), rangeOf(p.ValueAt); p.Name != jsonComment {
			literal := &hclsyntax.LiteralValueExpr{Val: p.Value, SrcRange: at}
			body.Attributes[p.Name] = &hclsyntax.Attribute{Name: p.Name, Expr: budget.Meter(literal), NameRange: name, SrcRange: hcl.RangeBetween(name, at)}
		}
	}
	return body
}

// properties lists those of an object, or of each object in an array.
func (r *jsonReader) properties(expr hcl.Expression) (pairs []hcl.KeyValuePair) {
	for _, object := range oneOrMany(expr) {
		more, diags := hcl.ExprMap(object)
		if diags.HasErrors() {
			r.Errorf(object.StartRange(), "Incorrect JSON value type", "A JSON object is required here.")
		}
		pairs = append(pairs, more...)
	}
	return pairs
}

func oneOrMany(expr hcl.Expression) []hcl.Expression {
	if items, diags := hcl.ExprList(expr); !diags.HasErrors() {
		return items
	}
	return []hcl.Expression{expr}
}

func (r *jsonReader) body(expr hcl.Expression, form *JSONForm) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: expr.Range(), EndRange: expr.Range()}
	for _, pair := range r.properties(expr) {
		name, _ := syntax.ConstantString(pair.Key)
		at := pair.Key.Range()
		switch nested := form.blocks[name]; {
		case name == jsonComment:
		case nested != nil:
			body.Blocks = r.blocks(body.Blocks, hclsyntax.Block{Type: name, TypeRange: at}, pair.Value, nested)
		case body.Attributes[name] != nil:
			r.Errorf(at, "Duplicate argument", "The argument %q was already set at %s.", name, body.Attributes[name].NameRange)
		default:
			body.Attributes[name] = &hclsyntax.Attribute{
				Name: name, Expr: r.attribute(name, pair.Value, form),
				NameRange: at, SrcRange: hcl.RangeBetween(at, pair.Value.Range()),
			}
		}
	}
	return body
}

// blocks appends the blocks that expr holds under header, whose labels may be incomplete.
func (r *jsonReader) blocks(to hclsyntax.Blocks, header hclsyntax.Block, expr hcl.Expression, form *JSONForm) hclsyntax.Blocks {
	if len(header.Labels) == form.labels {
		for _, object := range oneOrMany(expr) {
			block := header
			block.Body, block.OpenBraceRange, block.CloseBraceRange = r.body(object, form), object.StartRange(), object.Range()
			to = append(to, &block)
		}
		return to
	}
	for _, pair := range r.properties(expr) {
		label, _ := syntax.ConstantString(pair.Key)
		labelled := header
		labelled.TypeRange = pair.Key.Range() // the type may be many lines away
		labelled.Labels = append(slices.Clip(header.Labels), label)
		labelled.LabelRanges = append(slices.Clip(header.LabelRanges), pair.Key.Range())
		to = r.blocks(to, labelled, pair.Value, form)
	}
	return to
}

func (r *jsonReader) attribute(name string, expr hcl.Expression, form *JSONForm) hclsyntax.Expression {
	switch {
	case slices.Contains(form.code, name):
		return r.code(expr)
	case form.Literal || slices.Contains(form.verbatim, name):
		v, diags := expr.Value(nil)
		r.Add(diags...)
		return budget.Meter(&hclsyntax.LiteralValueExpr{Val: v, SrcRange: expr.Range()})
	}
	native, diags := budget.FromJSON(r.ctx, expr, r.nesting)
	r.Add(diags...)
	return native
}

// code reads each string in expr as an expression.
func (r *jsonReader) code(expr hcl.Expression) hclsyntax.Expression {
	if items, notList := hcl.ExprList(expr); !notList.HasErrors() {
		tuple := &hclsyntax.TupleConsExpr{SrcRange: expr.Range(), OpenRange: expr.StartRange()}
		for _, item := range items {
			tuple.Exprs = append(tuple.Exprs, r.code(item))
		}
		return tuple
	}
	if pairs, notMap := hcl.ExprMap(expr); !notMap.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{SrcRange: expr.Range(), OpenRange: expr.StartRange()}
		for _, pair := range pairs {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: r.code(pair.Key), ValueExpr: r.code(pair.Value)})
		}
		return object
	}
	text, _ := syntax.ConstantString(expr)
	at := expr.Range()
	at.Start.Byte++ // past the quote
	at.Start.Column++
	return ParseExpression(text, at, r.nesting, &r.Report)
}

// ParseExpression returns a metered expression, which is unknown after an error.
func ParseExpression(text string, at hcl.Range, nesting int, r *Report) hclsyntax.Expression {
	diags := budget.CheckNesting([]byte(text), "", nesting)
	if diags.HasErrors() {
		diags[0].Subject = &at
	} else {
		var expr hclsyntax.Expression
		if expr, diags = hclsyntax.ParseExpression([]byte(text), at.Filename, at.Start); !diags.HasErrors() {
			return budget.Meter(expr)
		}
	}
	r.Add(diags[0])
	return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: at}
}

// BlocksOfJSON reads an attribute of a JSON file as the blocks that the schema
// says it is. It reports false if the attribute does not hold objects.
func BlocksOfJSON(attr *hclsyntax.Attribute) (blocks hclsyntax.Blocks, ok bool) {
	if literal, isLiteral := attr.Expr.(*hclsyntax.LiteralValueExpr); isLiteral && literal.Val.IsNull() {
		return nil, true
	}
	for _, item := range oneOrMany(attr.Expr) {
		object, isObject := item.(*hclsyntax.ObjectConsExpr)
		if !isObject {
			return nil, false
		}
		body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: object.SrcRange}
		for _, member := range object.Items {
			if name, _ := syntax.ConstantString(member.KeyExpr); name != jsonComment {
				at := member.KeyExpr.Range()
				body.Attributes[name] = &hclsyntax.Attribute{
					Name: name, Expr: member.ValueExpr, NameRange: at, SrcRange: hcl.RangeBetween(at, member.ValueExpr.Range()),
				}
			}
		}
		blocks = append(blocks, &hclsyntax.Block{Type: attr.Name, TypeRange: attr.NameRange, Body: body})
	}
	return blocks, true
}

// dynamicBlocksOfJSON reads a "dynamic" property as native dynamic blocks.
func dynamicBlocksOfJSON(attr *hclsyntax.Attribute) (blocks hclsyntax.Blocks, ok bool) {
	groups, ok := BlocksOfJSON(attr)
	for _, group := range groups {
		for _, labelled := range AttributesOf(group.Body) {
			each, valid := BlocksOfJSON(labelled)
			ok = ok && valid
			for _, block := range each {
				block.Type, block.Labels, block.LabelRanges = attr.Name, []string{labelled.Name}, []hcl.Range{labelled.NameRange}
				if content := block.Body.Attributes["content"]; content != nil {
					delete(block.Body.Attributes, "content")
					block.Body.Blocks, _ = BlocksOfJSON(content) // if invalid, it is reported as missing
				}
			}
			blocks = append(blocks, each...)
		}
	}
	return blocks, ok
}

// WithDynamicBlocks turns a valid "dynamic" property of JSON into blocks.
func WithDynamicBlocks(body *hclsyntax.Body) *hclsyntax.Body {
	if attr := body.Attributes["dynamic"]; attr != nil && syntax.IsJSON(attr.SrcRange) {
		if blocks, ok := dynamicBlocksOfJSON(attr); ok {
			body = without(body)
			delete(body.Attributes, "dynamic")
			body.Blocks = append(body.Blocks, blocks...)
		}
	}
	return body
}
