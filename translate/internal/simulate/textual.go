package simulate

// This file serves the types that take their object as the text of a document.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Written returns the attribute that has the fields of the instance's object, and those fields. It
// returns nil for a type whose attributes are not the object's own. The change must have an instance.
func (c *Change) Written() (attribute value.Path, object *value.Value) {
	attribute = value.PathOf(objectAttribute(c.Address.Type))
	written := c.Instance.Config.At(attribute)
	if _, isText := c.Type.(resource.Textual); isText {
		return attribute, written.Held()
	}
	return attribute, written
}

// objectAttribute names the attribute in which a type may have a whole object.
func objectAttribute(typeName string) string {
	if textual := provider.Textual(typeName); textual != nil {
		return textual.Body()
	}
	return "manifest"
}

// RecordsEdits reports whether the state has the object as it was written, and so says what was edited.
func (c *Change) RecordsEdits() bool { return c.Before.Get(objectAttribute(c.Address.Type)) != nil }

// FieldDifferences says, field by field, what a planned state of a [resource.Textual] type is for.
// It returns false for any other type.
func (c *Change) FieldDifferences(planned *value.Value) ([]resource.Difference, bool) {
	textual, ok := c.Type.(resource.Textual)
	if !ok {
		return nil, false
	}
	var stored *value.Value
	if !c.Rebuilt() { // or it is made from the very YAML that it is compared with
		stored = kube.Root(c.Found.Object).At(nil)
	}
	return textual.Differences(c.Before, planned, stored, c.Replace), true
}

// concealText hides the copies of a document that a state has in the open. The configuration may be nil.
func (c *Change) concealText(configured *value.Value) {
	if textual, ok := c.Type.(resource.Textual); ok {
		same := c.After == c.Before
		if c.Before = textual.ConcealLike(c.Before, configured); same {
			c.After = c.Before
		} else if c.Made != nil {
			c.After = textual.ConcealLike(c.After, configured)
		}
	}
}

// Adopting is [Adoption] for a change that takes over the object of another, which is of another type.
func (c *Change) Adopting(old *Change) string {
	state := old.Before
	if textual, ok := c.Type.(resource.Textual); ok {
		ref, _ := old.Type.Target(state)
		state = state.With("id", value.String(textual.ImportID(ref)).Mark(state.Get("id").Marks()))
	} else if _, ok := old.Type.(resource.Textual); ok {
		state = nil // no other type imports by its id
	}
	return Adoption(old.Address, c.Address, state)
}

// Keeps reports whether destroying the instance leaves its object in the cluster.
func (c *Change) Keeps() bool {
	keeper, ok := c.Type.(resource.Keeper)
	return ok && keeper.Keeps(c.Before)
}

// groundwork is a namespace, or the group of a definition.
type groundwork struct {
	in         *cluster.Cluster
	kind, name string
}

// findGroundwork indexes the new namespaces and definitions that are among other documents, where no rank puts them first.
func (a *applier) findGroundwork() {
	a.groundwork = map[groundwork][]*Change{}
	for _, change := range a.plan.Changes {
		if _, ok := change.Type.(resource.Textual); !ok || change.Action != plan.Create || change.Instance.Config.HasPending() {
			continue
		}
		ref, _ := change.Type.Target(change.After)
		if ref.Kind == "CustomResourceDefinition" {
			_, ref.Name, _ = strings.Cut(ref.Name, ".")
		} else if ref.Kind != "Namespace" {
			continue
		}
		key := groundwork{change.Cluster, ref.Kind, ref.Name}
		a.groundwork[key] = append(a.groundwork[key], change)
	}
}

// layGroundwork applies the namespace and the definitions that a change needs, if Terraform starts those no later.
func (a *applier) layGroundwork(change *Change, planned *value.Value) {
	if len(a.groundwork) == 0 {
		return
	}
	ref, _ := change.Type.Target(planned)
	namespace := cmp.Or(ref.Namespace, planned.Get("metadata").First().Get("namespace").Text())
	for _, key := range []groundwork{{change.Cluster, "Namespace", namespace}, {change.Cluster, "CustomResourceDefinition", ref.Group}} {
		waiting := a.groundwork[key]
		delete(a.groundwork, key)
		for _, first := range waiting {
			switch {
			case first.Applied.Final != nil || first == change:
			case startsNoLater(first.Instance, change.Instance):
				conclude := a.apply(first, first.Change)
				a.backlog.clear()
				conclude()
				first.Applied.hastened = true
			default:
				a.groundwork[key] = append(a.groundwork[key], first)
			}
		}
	}
}

func startsNoLater(first, second *eval.Instance) bool {
	return !slices.ContainsFunc(first.DependsOn, func(on string) bool { return !slices.Contains(second.DependsOn, on) })
}
