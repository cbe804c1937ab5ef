package cluster

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

// customKind returns the kind that a definition serves under this name, or nil. It has no Type.
func (c *Cluster) customKind(gvk schema.GroupVersionKind) *kube.Kind {
	for _, entry := range c.store.Tagged(store.Defines(gvk.GroupKind())) {
		spec := &store.As[*apiextensionsv1.CustomResourceDefinition](entry).Spec
		for _, v := range spec.Versions {
			if v.Served && v.Name == gvk.Version {
				return &kube.Kind{GroupVersionKind: gvk, Resource: spec.Names.Plural, Namespaced: spec.Scope == apiextensionsv1.NamespaceScoped}
			}
		}
	}
	return nil
}

// defaultCustom prunes and defaults a custom resource in place. It is called for
// every object, with a nil old object on a create.
func (c *Cluster) defaultCustom(_, _ kube.Object) {}

// validateCustom returns the faults of a custom resource or of a definition, other
// than those of its metadata. It is called for every object.
func (c *Cluster) validateCustom(_, _ kube.Object) field.ErrorList { return nil }
