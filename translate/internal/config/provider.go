package config

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	goversion "github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/syntax"
)

const (
	kubernetes       = "kubernetes"
	kubernetesSource = "hashicorp/kubernetes"
	lockFile         = ".terraform.lock.hcl"
)

// A provider is a provider block for kubernetes. Those of others are not kept.
type provider struct {
	declaration
	alias string
	// body is checked against the schema, but only settings is evaluated. The
	// connection has no effect on objects, and is usually not knowable.
	body, settings *hclsyntax.Body
}

func providerKey(alias string) string { return "provider " + providerName(alias) }

func providerName(alias string) string {
	if alias == "" {
		return kubernetes
	}
	return kubernetes + "." + alias
}

// canonicalSource reduces a provider's source address to "namespace/type".
func canonicalSource(source string) string {
	parts := strings.Split(strings.ToLower(source), "/")
	name, namespace := parts[len(parts)-1], "hashicorp"
	if len(parts) > 1 {
		namespace = parts[len(parts)-2]
	}
	if namespace == "-" || namespace == "opentofu" {
		namespace = "hashicorp"
	}
	return namespace + "/" + name
}

// sourceOf returns the provider that a module means by a local name.
func (m *module) sourceOf(localName string) string {
	return cmp.Or(m.providerSources[localName], canonicalSource(localName))
}

// requireProvider decodes an entry of required_providers.
func (d *decoder) requireProvider(attr *hclsyntax.Attribute) {
	settings := map[string]hcl.Expression{}
	if _, bare := syntax.ConstantString(attr.Expr); bare {
		settings["version"] = attr.Expr
	} else if literal, ok := attr.Expr.(*hclsyntax.LiteralValueExpr); ok && literal.Val.Type().IsObjectType() {
		for name, v := range literal.Val.AsValueMap() {
			settings[name] = hcl.StaticExpr(v, literal.SrcRange)
		}
	} else if pairs, diags := hcl.ExprMap(attr.Expr); !diags.HasErrors() {
		for _, pair := range pairs {
			name, _ := syntax.ConstantString(pair.Key)
			settings[name] = pair.Value
		}
	} else {
		d.errorf(attr.Expr.Range(), "Invalid required_providers object", "required_providers entries must be strings or objects.")
	}
	if expr := settings["source"]; expr != nil {
		source, ok := syntax.ConstantString(expr)
		if !ok {
			d.errorf(expr.Range(), "Invalid source", "Source must be specified as a string.")
		}
		d.providerSources[attr.Name] = canonicalSource(source)
	}
	if expr := settings["version"]; expr != nil && d.sourceOf(attr.Name) == kubernetesSource {
		d.constrainVersion(expr)
	}
}

func (d *decoder) constrainVersion(expr hcl.Expression) {
	text, _ := syntax.ConstantString(expr)
	constraints, err := goversion.NewConstraint(text)
	if err != nil {
		d.errorf(expr.Range(), "Invalid version constraint", "This string does not use correct version constraint syntax.")
		return
	}
	d.requirement.Constraints = append(d.requirement.Constraints, constraints...)
	d.requirement.Range = cmp.Or(d.requirement.Range, expr.Range().Ptr())
}

func (l *loader) readLockFile() {
	data, err := l.read(lockFile)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			l.add(unreadable(lockFile, err))
		}
		return
	}
	src := l.sources.add(lockFile, data)
	src.understood = true
	body, diags := src.parse(nil, l.limits)
	if l.add(diags...); body == nil {
		return
	}
	for _, block := range blocksOf(body, "provider") {
		if len(block.Labels) == 1 && canonicalSource(block.Labels[0]) == kubernetesSource {
			l.requirement.Locked = l.text(block.Body, "version")
			l.requirement.Range = cmp.Or(l.requirement.Range, block.DefRange().Ptr())
		}
	}
}

func (d *decoder) declareProvider(block *hclsyntax.Block) {
	if d.sourceOf(block.Labels[0]) == kubernetesSource {
		alias := d.text(block.Body, "alias")
		d.declare(&provider{alias: alias}, providerKey(alias), block)
	}
}

func (d *decoder) decodeProvider(p *provider) {
	if attr := p.block.Body.Attributes["version"]; attr != nil {
		d.constrainVersion(attr.Expr)
	}
	p.body = without(p.block.Body, "alias", "version")
	p.settings = &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}
	for _, name := range []string{"ignore_annotations", "ignore_labels"} {
		if attr := p.body.Attributes[name]; attr != nil {
			p.settings.Attributes[name] = attr
		}
	}
	d.scope(&p.uses).body(p.settings)
}

// providerReference reads name or name.alias.
func (d *decoder) providerReference(expr hclsyntax.Expression) (localName, alias string) {
	traversal, diags := hcl.AbsTraversalForExpr(unquoted(expr))
	if diags.HasErrors() || len(traversal) > 2 || syntax.StepName(traversal, len(traversal)-1) == "" {
		d.errorf(expr.Range(), "Invalid provider configuration reference",
			"A provider is named by its local name, optionally followed by a period and an alias.")
		return "", ""
	}
	return syntax.StepName(traversal, 0), syntax.StepName(traversal, 1)
}

func (d *decoder) passedProviders(body *hclsyntax.Body) map[string]string {
	attr := body.Attributes["providers"]
	if attr == nil {
		return nil
	}
	object, ok := attr.Expr.(*hclsyntax.ObjectConsExpr)
	if !ok {
		d.errorf(attr.Expr.Range(), "Invalid expression", "A static map expression is required.")
		return nil
	}
	passed := map[string]string{}
	for _, item := range object.Items {
		key := item.KeyExpr
		if wrapped, ok := key.(*hclsyntax.ObjectConsKeyExpr); ok {
			key = hcl.UnwrapExpression(wrapped.Wrapped).(hclsyntax.Expression)
		}
		_, inChild := d.providerReference(key)
		if name, inParent := d.providerReference(item.ValueExpr); d.sourceOf(name) == kubernetesSource {
			passed[inChild] = inParent
		}
	}
	return passed
}

// HasProvider reports whether the provider configuration that an [Instance] names is
// there. The default one always is, and a plan or a state as input does not tell.
func (c *Config) HasProvider(name string) bool {
	return name == providerName("") || c.document != nil || slices.ContainsFunc(c.nodes, func(n *node) bool {
		p, ok := n.object.(*provider)
		return ok && within(n.site.address, providerName(p.alias)) == name
	})
}

// providerFor finds the configuration that a module means by an alias. The node
// is nil if no block configures it.
func (s *site) providerFor(alias string) (n *node, name string, ok bool) {
	for ; ; s = s.parent {
		own, _ := s.module.byKey[providerKey(alias)].(*provider)
		if own != nil && (s.parent == nil || len(own.body.Attributes)+len(own.body.Blocks) > 0) {
			return s.nodes[own.index], within(s.address, providerName(alias)), true
		}
		if s.parent == nil {
			// A module that is examined by itself has no caller to pass its aliases.
			return nil, providerName(alias), true
		}
		switch passed, isPassed := s.call.providers[alias]; {
		case isPassed:
			alias = passed
		case alias != "" && own != nil:
			return s.nodes[own.index], within(s.address, providerName(alias)), true
		case alias != "":
			return nil, "", false
		}
	}
}
