package cluster

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/tfkube/tfkube/translate/internal/cluster/crd"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/openapi"
)

// customSchema is one served version of a custom kind, as one revision of its definition has it.
type customSchema struct {
	*crd.Schema
	definition  *apiextensionsv1.CustomResourceDefinition
	kind        *kube.Kind
	description func() *description
}

// customSchema returns nil if no definition serves the kind.
func (c *Cluster) customSchema(gvk schema.GroupVersionKind) *customSchema {
	for _, entry := range c.store.Tagged(store.Defines(gvk.GroupKind())) {
		definition := store.As[*apiextensionsv1.CustomResourceDefinition](entry)
		if known := c.customSchemas[gvk]; known != nil && known.definition == definition {
			return known
		}
		if s := crd.Find(definition, gvk.Version); s != nil {
			spec := &definition.Spec
			found := &customSchema{
				Schema:     s,
				definition: definition,
				kind:       &kube.Kind{GroupVersionKind: gvk, Resource: spec.Names.Plural, Namespaced: spec.Scope == apiextensionsv1.NamespaceScoped},
				description: sync.OnceValue(func() *description {
					declared := openapi.FromSchema(s.Declared)
					return newDescription(declared, openapi.For(c.version).Resource(declared))
				}),
			}
			if c.customSchemas == nil {
				c.customSchemas = map[schema.GroupVersionKind]*customSchema{}
			}
			c.customSchemas[gvk] = found
			return found
		}
	}
	return nil
}

// customKind returns the kind that a definition serves under this name, or nil. It has no Type.
func (c *Cluster) customKind(gvk schema.GroupVersionKind) *kube.Kind {
	if s := c.customSchema(gvk); s != nil {
		return s.kind
	}
	return nil
}

// asCustom returns a custom resource with its schema, and nil for any other object.
func (c *Cluster) asCustom(obj kube.Object) (map[string]any, *customSchema) {
	if loose, ok := obj.(*unstructured.Unstructured); ok {
		return loose.Object, c.customSchema(loose.GroupVersionKind())
	}
	return nil, nil
}

// defaultCustom prunes and defaults a custom resource or a definition in place. merged says that server-side apply made it.
func (c *Cluster) defaultCustom(obj kube.Object, merged bool) error {
	if definition, ok := obj.(*apiextensionsv1.CustomResourceDefinition); ok {
		crd.DropDisabled(definition, c.version)
	} else if content, s := c.asCustom(obj); s != nil {
		if !merged {
			s.DropNulls(content)
		}
		return s.Normalize(content)
	}
	return nil
}

// readCustom returns a stored custom resource as its definition has it today: a
// server prunes and defaults what it reads, too. Any other object is returned as it is.
func (c *Cluster) readCustom(obj kube.Object) (kube.Object, error) {
	if _, s := c.asCustom(obj); s == nil {
		return obj, nil
	}
	current := kube.Copy(obj)
	if err := c.defaultCustom(current, false); err != nil {
		return nil, err
	}
	if reflect.DeepEqual(current, obj) {
		return obj, nil
	}
	return current, nil
}

// validateCustom returns the faults of a custom resource or of a definition, other
// than those of its metadata. It is called for every object, with a nil old one on a create.
func (c *Cluster) validateCustom(obj, old kube.Object) field.ErrorList {
	if definition, ok := obj.(*apiextensionsv1.CustomResourceDefinition); ok {
		former, _ := old.(*apiextensionsv1.CustomResourceDefinition)
		return crd.ValidateDefinition(definition, former)
	}
	content, s := c.asCustom(obj)
	if s == nil {
		return nil
	}
	former, _ := c.asCustom(old)
	return s.Validate(content, former, c.version)
}

// customNotes names what a real server does with a custom resource, and the simulation does not.
func (c *Cluster) customNotes(obj kube.Object) (notes []Note) {
	content, s := c.asCustom(obj)
	if s == nil {
		return nil
	}
	if ruled := s.RuledFields(content); len(ruled) > 0 {
		notes = append(notes, Note{
			Ref: kube.RefOf(obj), Incomplete: true, Summary: "Validation rules not run",
			Detail: fmt.Sprintf("The definition %s has CEL rules (x-kubernetes-validations) on %s. tfkube does not run them, "+
				"so the server may refuse this object.", s.definition.Name, strings.Join(ruled, ", ")),
		})
	}
	if s.ConvertedByWebhook {
		notes = append(notes, Note{
			Ref: kube.RefOf(obj), Incomplete: true, Summary: "Conversion webhook not run",
			Detail: fmt.Sprintf("The definition %s stores another version than %s, and converts with a webhook that may change this object.",
				s.definition.Name, s.kind.Version),
		})
	}
	return notes
}
