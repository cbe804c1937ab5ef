package config

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/config/mark"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// terraformData returns an instance of terraform_data as it is once applied.
func (e *evaluation) terraformData(r *resource, key any, scope *hcl.EvalContext) cty.Value {
	e.require(r.preconditions, scope, "Resource precondition failed")
	attributes := map[string]cty.Value{}
	for _, name := range []string{"input", "triggers_replace"} {
		attributes[name] = cty.NullVal(cty.DynamicPseudoType)
		if attr := r.body.Attributes[name]; attr != nil {
			attributes[name] = e.value(attr.Expr, scope)
		}
	}
	attributes["output"] = attributes["input"]

	// The id is new whenever the instance is replaced.
	if triggers, marks := attributes["triggers_replace"].UnmarkDeep(); triggers.IsWhollyKnown() {
		sum := sha256.Sum256(fingerprint([]byte(e.addressOf(r, key).String()), plain(triggers)))
		attributes["id"] = cty.StringVal(fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])).Mark(mark.MadeUp)
	} else {
		delete(marks, mark.Sensitive)
		attributes["id"] = cty.UnknownVal(cty.String).WithMarks(marks)
	}
	return cty.ObjectVal(attributes)
}

func (e *evaluation) triggers(r *resource, scope *hcl.EvalContext) (triggers []Trigger) {
	keyOf := func(key *expression) any { return instanceKey(e.value(key.syntax, scope)) }
	for _, t := range r.triggers {
		to, rest, ok := t.route(keyOf)
		if !ok {
			e.fail(t.at, "Invalid replace_triggered_by expression", "An instance key must be a known string or whole number.")
			continue
		}
		on := e.node.site.module.byKey[to[0].name].(*resource)
		trigger := Trigger{Address: e.addressOf(on, to[0].key), Whole: to[0].key == nil && len(rest) == 0}
		for _, step := range rest {
			if step.key != nil {
				trigger.Path = append(trigger.Path, stepOf(keyOf(step.key)))
			} else {
				trigger.Path = trigger.Path.Key(step.name)
			}
		}
		if v := e.frame.scope.Variables[on.key]; on.role == builtIn && e.budget.Charge(v) == nil {
			if trigger.Value = plain(v); to[0].key != nil {
				trigger.Value = trigger.Value.Child(stepOf(to[0].key))
			}
			if trigger.Value = trigger.Value.At(trigger.Path); trigger.Value == nil {
				trigger.Value = value.Null()
			}
		}
		triggers = append(triggers, trigger)
	}
	return triggers
}

// An adoption is one instance of an import block.
type adoption struct {
	to Address
	id string
	at *hcl.Range
}

func (e *evaluation) evaluateImport(block *importBlock) {
	static, _, _ := block.to.route(func(*expression) any { return 0 })
	if target := e.config.resources[static.static()]; target == nil || target.simulated() == nil {
		return
	}
	x := e.expand(block.repetition)
	e.cell.expansion = x
	e.reportExpansion(static.static())
	for i := 0; i < len(x.keys) && !e.failed(); i++ {
		scope := x.scope(e.frame.scope, i)
		to, _, ok := block.to.route(func(key *expression) any { return instanceKey(e.value(key.syntax, scope)) })
		if !ok {
			e.unpredicted(static.static(), block.to.at, "Import is not known", "The instance that an import block adopts is not known.")
		} else if id := e.importID(block, to, scope); id != "" {
			e.cell.imports = append(e.cell.imports, adoption{to.address(), id, &block.at})
		}
	}
}

// importID returns "" if there is none to use.
func (e *evaluation) importID(block *importBlock, to route, scope *hcl.EvalContext) string {
	expr := block.id
	if expr == nil {
		expr = block.identity
	}
	at := expr.syntax.Range()
	v, marks := e.value(expr.syntax, scope).UnmarkDeep()
	given := plain(v)
	id := given.Text()
	if block.identity != nil {
		id = identityID(to.address().Type, given)
	}
	switch {
	case e.failed():
	case marks.Has(mark.Sensitive):
		e.fail(at, "Invalid import id argument", "The import ID cannot be sensitive.")
	case !v.IsWhollyKnown() && e.isPending(marks):
		e.fail(at, "Invalid import id argument", "The import ID depends on resource attributes that cannot be determined until apply.")
	case !v.IsWhollyKnown():
		e.unpredicted(to.String(), at, "Import is not known", "The ID that it is imported by is not known"+because(causesIn(marks)))
	case id == "":
		e.fail(at, "Invalid import id argument", "The import ID must be a string that is not empty.")
	default:
		return id
	}
	return ""
}

// identityID returns the ID that names the same object as a resource identity.
func identityID(typeName string, identity *value.Value) string {
	name, namespace := identity.Get("name").Text(), identity.Get("namespace").Text()
	switch {
	case typeName == "kubernetes_manifest":
		id := fmt.Sprintf("apiVersion=%s,kind=%s,name=%s", identity.Get("api_version").Text(), identity.Get("kind").Text(), name)
		if namespace != "" {
			id += ",namespace=" + namespace
		}
		return id
	case namespace != "":
		return namespace + "/" + name
	}
	return name
}

func (e *evaluation) publishImports() {
	for _, adopted := range e.cell.imports {
		if _, twice := e.imports[adopted.to]; twice {
			e.errorf(*adopted.at, "Duplicate import configuration", "Another import block adopts %s. A resource can have only one.", adopted.to)
		}
		e.imports[adopted.to] = adopted
	}
}

// checkImports refuses the imports that no instance has taken up.
func (w *walker) checkImports() {
	if len(w.outcome.Unpredicted) > 0 {
		return // the instance may be among those left out
	}
	for _, to := range slices.SortedFunc(maps.Keys(w.imports), Address.Compare) {
		w.errorf(*w.imports[to].at, "Configuration for import target does not exist", "The configuration has no instance %s.", to)
	}
}
