package config

import (
	"iter"
	"strings"

	goversion "github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
	"github.com/tfkube/tfkube/translate/internal/syntax"
)

// A module is the decoded content of one folder, however often it is called.
type module struct {
	dir     string // relative to the root module
	objects []object
	byKey   map[string]object

	variables []*variable
	outputs   []*output
	calls     []*call

	providerSources map[string]string // a local name to its "namespace/type"
	moves           []move
	removals        []removal
	// wholeIterators names the iterators that are used other than by key and value.
	wholeIterators map[string]bool
	// latent holds the first bad reference in the content of a dynamic block, by its for_each.
	latent map[hclsyntax.Expression]*hcl.Diagnostic
}

// An object is something that a module declares and a walk evaluates.
type object interface{ declared() *declaration }

// declaration is what all objects have.
type declaration struct {
	key   string // as references spell it: "var.a", "module.b", "data.c.d"
	name  string
	at    hcl.Range
	index int // in module.objects
	block *hclsyntax.Block

	uses  needs        // for its value
	after []*reference // for its order only
}

func (d *declaration) declared() *declaration { return d }

type local struct {
	declaration
	value *expression
}

type output struct {
	declaration
	constraint
	value         *expression
	sensitive     bool
	preconditions []condition
}

// A call is a module block.
type call struct {
	declaration
	repetition
	source    string
	sourceAt  hcl.Range
	versions  goversion.Constraints
	arguments map[string]*expression
	providers map[string]string // the child's alias of the kubernetes provider to the parent's

	usedWhole   bool
	usedOutputs map[string]bool
}

// repetition is a block's count or for_each. At most one is set.
type repetition struct{ count, forEach *expression }

func (r repetition) expression() *expression {
	if r.count != nil {
		return r.count
	}
	return r.forEach
}

type condition struct{ test, message *expression }

// decoder builds one module.
type decoder struct {
	*loader
	*module
	budget *budget.Budget
}

// decodeModule first declares every object, so that references can then be resolved in any order.
func (l *loader) decodeModule(dir string, blocks hclsyntax.Blocks) *module {
	m := &module{
		dir: dir, byKey: map[string]object{}, providerSources: map[string]string{},
		wholeIterators: map[string]bool{}, latent: map[hclsyntax.Expression]*hcl.Diagnostic{},
	}
	d := &decoder{loader: l, module: m, budget: budget.New(l.ctx, l.limits.Work)}
	for _, block := range blocks {
		if block.Type == "required provider" {
			d.requireProvider(block.Body.Attributes["value"])
		}
	}
	for _, block := range blocks {
		d.declareBlock(block)
	}
	for _, o := range m.objects {
		switch o := o.(type) {
		case *variable:
			d.decodeVariable(o)
		case *local:
			o.value = d.scope(&o.uses).attribute(o.block.Body, "value")
		case *output:
			d.decodeOutput(o)
		case *call:
			d.decodeCall(o)
		case *resource:
			d.decodeResource(o)
		case *provider:
			d.decodeProvider(o)
		case *importBlock:
			d.decodeImport(o)
		}
	}
	return m
}

func (d *decoder) declareBlock(block *hclsyntax.Block) {
	switch block.Type {
	case "variable":
		v := &variable{}
		d.variables = append(d.variables, v)
		d.declare(v, "var."+block.Labels[0], block)
	case "local value":
		d.declare(&local{}, "local."+block.Labels[0], block)
	case "output":
		o := &output{}
		d.outputs = append(d.outputs, o)
		d.declare(o, outputKey(block.Labels[0]), block)
	case "module":
		c := &call{usedOutputs: map[string]bool{}}
		d.calls = append(d.calls, c)
		d.declare(c, modulePrefix+block.Labels[0], block)
	case "resource":
		d.declareResource(Managed, block)
	case "data":
		d.declareResource(Data, block)
	case "ephemeral":
		d.declareResource(ephemeral, block)
	case "provider":
		d.declareProvider(block)
	case "import":
		d.declare(&importBlock{}, "import block at "+block.DefRange().String(), block)
	case "moved":
		d.decodeMoved(block)
	case "removed":
		d.decodeRemoved(block)
	}
}

// outputKey holds a space, as does every key that no expression can refer to.
func outputKey(name string) string { return "output " + name }

func (d *decoder) declare(o object, key string, block *hclsyntax.Block) {
	decl := o.declared()
	*decl = declaration{key: key, at: block.DefRange(), index: len(d.module.objects), block: block}
	if len(block.Labels) > 0 {
		decl.name = block.Labels[len(block.Labels)-1]
	}
	d.module.objects = append(d.module.objects, o)
	d.byKey[key] = o
}

func callArguments() []string {
	return []string{"source", "version", "count", "for_each", "depends_on", "providers", "ignore_nested_deprecations"}
}

func (d *decoder) decodeOutput(o *output) {
	body := o.block.Body
	d.expect(o.block, layout{
		required: []string{"value"},
		optional: []string{"description", "sensitive", "depends_on", "ephemeral", "deprecated", "type"},
		blocks:   []string{"precondition"},
	})
	s := d.scope(&o.uses)
	o.value, o.preconditions = s.attribute(body, "value"), s.conditions(body, "precondition")
	o.constraint, o.sensitive, o.after = d.typeConstraint(body), d.flag(body, "sensitive", false), d.dependsOn(body)
}

func (d *decoder) decodeCall(c *call) {
	body := c.block.Body
	for _, nested := range body.Blocks {
		d.unsupportedBlock(nested.Type, nested.TypeRange, " A module takes only arguments, which are written with an equals sign.")
	}
	if attr := body.Attributes["source"]; attr == nil {
		d.add(missingArgument("source", c.at))
	} else {
		// A source that depends on variables is found through the list of installed modules.
		source, _ := syntax.ConstantString(attr.Expr)
		c.source, c.sourceAt = strings.ReplaceAll(source, `\`, "/"), attr.Expr.Range()
	}
	if attr := body.Attributes["version"]; attr != nil {
		text, _ := syntax.ConstantString(attr.Expr)
		c.versions, _ = goversion.NewConstraint(text) // without one, whatever is installed will do
	}
	c.repetition, c.after, c.providers = d.scope(&c.uses).repetition(body), d.dependsOn(body), d.passedProviders(body)

	// Each argument is a need of the child's variable, not of the call.
	s := d.scope(&needs{}).inside(c.repetition)
	c.arguments = map[string]*expression{}
	for _, attr := range attributesOf(without(body, callArguments()...)) {
		c.arguments[attr.Name] = s.resolve(attr.Expr)
	}
}

func (d *decoder) dependsOn(body *hclsyntax.Body) []*reference {
	var after needs
	s := d.scope(&after)
	s.orderOnly = true
	for _, item := range d.list(body, "depends_on") {
		item = unquoted(item)
		if _, static := item.(*hclsyntax.ScopeTraversalExpr); !static {
			d.errorf(item.Range(), "Invalid expression",
				"A single static variable reference is required: only attribute access and indexing with constant keys.")
			continue
		}
		s.resolve(item)
	}
	return after.refs
}

func namesOf[T object](objects []T) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, o := range objects {
			if !yield(o.declared().name) {
				return
			}
		}
	}
}
