package eval

import (
	"reflect"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/syntax"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// A compilation is a block's body matched with a schema. It is done once for all instances.
type compilation struct {
	body    *compiledBody
	ignored []ignoreEntry
	diags   hcl.Diagnostics
}

type compileKey struct {
	body   *hclsyntax.Body
	schema *schema.Block
}

type compiledBody struct {
	header     hcl.Range
	attributes []compiledAttribute
	groups     []blockGroup
}

type compiledAttribute struct {
	field *schema.Field
	outline
	// literal is the value, if it is written out.
	literal *value.Value
}

// A blockGroup is the blocks of one type in a body.
type blockGroup struct {
	field  *schema.Field
	blocks []compiledBlock
}

// A compiledBlock is static if forEach is nil.
type compiledBlock struct {
	body    *compiledBody
	forEach hclsyntax.Expression
	// These name the iterator, and its two attributes as references to them are merged.
	iterator, key, value string
}

// An outline follows the object and tuple constructors of an expression, so
// that each part of its value can be traced to where it is written.
type outline struct {
	expr    hclsyntax.Expression
	source  *hcl.Range
	members map[string]*outline
	items   []*outline
}

func outlineOf(expr hclsyntax.Expression, source *hcl.Range) outline {
	o := outline{expr: expr, source: source}
	switch expr := expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		o.members = make(map[string]*outline, len(expr.Items))
		for _, item := range expr.Items {
			if key, ok := syntax.ConstantString(item.KeyExpr); ok {
				member := outlineOf(item.ValueExpr, hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range()).Ptr())
				o.members[key] = &member
			}
		}
	case *hclsyntax.TupleConsExpr:
		for _, expr := range expr.Exprs {
			item := outlineOf(expr, nil)
			o.items = append(o.items, &item)
		}
	}
	return o
}

// child returns nil if the part is not written by itself.
func (o *outline) child(step value.Step) *outline {
	if !step.IsIndex {
		return o.members[step.Key]
	}
	if step.Index < len(o.items) {
		return o.items[step.Index]
	}
	return nil
}

type compiler struct {
	config.Report
	root *schema.Block
	// of is the resource or the provider whose body it is, or nil.
	of config.Object
}

// compile also checks the paths into the body's resource, if it has one.
func compile(c *config.Config, body *hclsyntax.Body, block *schema.Block, header hcl.Range, of config.Object) *compilation {
	key := compileKey{body, block}
	if done, ok := c.Compiled.Load(key); ok {
		return done.(*compilation)
	}
	comp := compiler{root: block, of: of}
	done := &compilation{body: comp.body(body, block, header, nil)}
	if of, isResource := of.(*config.Resource); isResource {
		for _, traversal := range of.Ignored {
			if path := comp.ignoredPath(traversal); path != nil {
				done.ignored = append(done.ignored, ignoreEntry{path, traversal, block.Field(path[0].Key).Type == schema.Dynamic})
			}
		}
		for _, path := range of.Paths {
			comp.checkTraversal(block, path, nil)
		}
	}
	done.diags = comp.Diags
	c.Compiled.Store(key, done)
	return done
}

// body compiles a body. trail names the blocks that it is in.
func (c *compiler) body(body *hclsyntax.Body, block *schema.Block, header hcl.Range, trail []string) *compiledBody {
	body = config.WithDynamicBlocks(body)
	out := &compiledBody{header: header, attributes: make([]compiledAttribute, 0, len(body.Attributes))}
	nested, errors := slices.Clip(body.Blocks), c.Errors
	for _, attr := range config.AttributesOf(body) {
		switch field := block.Field(attr.Name); {
		case field == nil:
			c.UnsupportedArgument(attr, c.hint(attr.Name, block, trail, false))
		case field.IsBlock && syntax.IsJSON(attr.SrcRange):
			blocks, ok := config.BlocksOfJSON(attr)
			if nested = append(nested, blocks...); !ok {
				c.Errorf(attr.Expr.Range(), "Incorrect JSON value type", "Either a JSON object or an array of objects is required, for the %q blocks.", attr.Name)
			}
		case field.IsBlock:
			c.UnsupportedArgument(attr, " Did you mean to define a block of type \""+attr.Name+"\"?"+c.otherReleases(trail, attr.Name, writtenAs(false)))
		case attr.Name == "id" && block == c.root && block.IsLegacy():
			c.Errorf(attr.SrcRange, "Invalid or unknown key", `The provider decides "id". An object's name is set in its metadata.`)
		default:
			out.attributes = append(out.attributes, compiledAttribute{field, outlineOf(attr.Expr, &attr.SrcRange), literalOf(attr, field)})
		}
	}
	for _, written := range nested {
		c.block(out, written, block, trail)
	}
	if c.Errors == errors { // or else what is missing is likely to be what is misspelled
		c.checkRequired(out, body, block)
	}
	return out
}

func (c *compiler) checkRequired(out *compiledBody, body *hclsyntax.Body, block *schema.Block) {
	for _, field := range block.Fields {
		switch {
		case !field.IsBlock:
			if field.Required && body.Attributes[field.Name] == nil {
				c.Add(config.MissingArgument(field.Name, out.header))
			}
		case fewest(field) > 0 && out.group(field) == nil:
			c.Add(tooFewBlocks(field, out.header))
		}
	}
}

func fewest(field *schema.Field) int {
	if field.Required {
		return max(field.MinItems, 1)
	}
	if field.Optional {
		return 0
	}
	return field.MinItems
}

func tooFewBlocks(field *schema.Field, at hcl.Range) *hcl.Diagnostic {
	return config.ErrorAt(at, "Insufficient "+field.Name+" blocks", "At least %d %q blocks are required.", fewest(field), field.Name)
}

// literalOf returns the value of a plain string, bool or whole number that needs no conversion.
func literalOf(attr *hclsyntax.Attribute, field *schema.Field) *value.Value {
	expr := attr.Expr
	if template, ok := expr.(*hclsyntax.TemplateExpr); ok && len(template.Parts) == 1 {
		expr = template.Parts[0]
	}
	literal, ok := expr.(*hclsyntax.LiteralValueExpr)
	if !ok || literal.Val.IsNull() || !literal.Val.Type().IsPrimitiveType() || literal.Val.Type() != primitiveType(field.Type) || !settable(field) {
		return nil
	}
	return scalar(literal.Val).From(&attr.SrcRange)
}

func settable(field *schema.Field) bool { return field.Optional || field.Required || !field.Computed }

// evaluatesLike reports whether a compilation of the same body, with another schema, gives the same values. Either may be nil.
func (c *compilation) evaluatesLike(other *compilation) bool {
	return c != nil && other != nil && c.body.usesFieldsLike(other.body) && reflect.DeepEqual(c.ignored, other.ignored)
}

func (b *compiledBody) usesFieldsLike(other *compiledBody) bool {
	sameAttribute := func(x, y compiledAttribute) bool { return evaluatedAlike(*x.field, *y.field) }
	sameGroup := func(x, y blockGroup) bool {
		return evaluatedAlike(*x.field, *y.field) &&
			slices.EqualFunc(x.blocks, y.blocks, func(x, y compiledBlock) bool { return x.body.usesFieldsLike(y.body) })
	}
	return slices.EqualFunc(b.attributes, other.attributes, sameAttribute) && slices.EqualFunc(b.groups, other.groups, sameGroup)
}

// evaluatedAlike compares two fields, but for what only the provider looks at, and what is in a nested block.
func evaluatedAlike(a, b schema.Field) bool {
	a.Deprecated, a.ForceNew, a.Unread, a.Default, a.Suppress, a.Validators = b.Deprecated, b.ForceNew, b.Unread, b.Default, b.Suppress, b.Validators
	if a.IsBlock {
		a.Block = b.Block
	}
	return reflect.DeepEqual(a, b)
}

func (b *compiledBody) group(field *schema.Field) *blockGroup {
	for i := range b.groups {
		if b.groups[i].field == field {
			return &b.groups[i]
		}
	}
	return nil
}

func (c *compiler) block(out *compiledBody, written *hclsyntax.Block, parent *schema.Block, trail []string) {
	name, at, content := written.Type, written.TypeRange, written
	var compiled compiledBlock
	if written.Type == "dynamic" {
		if content = c.dynamic(written, &compiled); content == nil {
			return
		}
		name, at = written.Labels[0], written.LabelRanges[0]
	}
	field := parent.Field(name)
	switch {
	case field == nil:
		c.UnsupportedBlock(name, at, c.hint(name, parent, trail, true))
	case !field.IsBlock:
		c.UnsupportedBlock(name, at, " Did you mean to define argument \""+name+"\"? If so, use the equals sign to assign it a value."+
			c.otherReleases(trail, name, writtenAs(true)))
	case c.Labelled(content):
		compiled.body = c.body(content.Body, field.Block, content.DefRange(), append(trail, name))
		if out.group(field) == nil {
			out.groups = append(out.groups, blockGroup{field: field})
		}
		group := out.group(field)
		group.blocks = append(group.blocks, compiled)
	}
}

// dynamic returns the content of a dynamic block, or nil after an error.
func (c *compiler) dynamic(written *hclsyntax.Block, compiled *compiledBlock) *hclsyntax.Block {
	errors := c.Errors
	if c.Labelled(written, "type") {
		c.Expect(written, config.Layout{Required: []string{"for_each"}, Optional: []string{"iterator", "labels"}, Blocks: []string{"content"}})
	}
	switch contents, iterator := written.Body.Blocks, syntax.Iterator(written); {
	case c.Errors > errors:
	case iterator == "":
		c.Errorf(written.Body.Attributes["iterator"].Expr.Range(), "Invalid dynamic iterator name", "Dynamic iterator must be a single variable name.")
	case len(contents) == 0:
		c.Errorf(written.DefRange(), "Missing dynamic content block", "A dynamic block must have a nested block of type \"content\" to describe the body of each generated block.")
	case len(contents) > 1:
		c.Errorf(contents[1].DefRange(), "Extraneous dynamic content block", "Only one nested content block is allowed for each dynamic block.")
	default:
		compiled.forEach = written.Body.Attributes["for_each"].Expr
		compiled.iterator, compiled.key, compiled.value = iterator, iterator+".key", iterator+".value"
		return contents[0]
	}
	return nil
}
