// Package crd holds the rules of custom resources and of their definitions.
//
// Pruning and validation are done by the libraries that a real server uses. Its
// defaulting is not: that package links a CEL interpreter, which every run would
// pay for at start-up. For the same reason, CEL rules are named and not run.
package crd

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// Schema is one served version of a definition. It is compiled on first use.
type Schema struct {
	// Declared is nil if the version has no schema.
	Declared *apiextensionsv1.JSONSchemaProps
	// ConvertedByWebhook is set if an object passes through a webhook on its way to storage.
	ConvertedByWebhook bool
	// Selectable lists the fields that the version offers to field selectors.
	Selectable []string

	prunes bool
	// structure returns nil if the schema is not structural, which only an old definition can be.
	structure func() *structural.Structural
	openAPI   func() *spec.Schema
}

// Find returns the schema of a version, or nil if the definition does not serve it.
func Find(definition *apiextensionsv1.CustomResourceDefinition, version string) *Schema {
	i := slices.IndexFunc(definition.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return v.Served && v.Name == version
	})
	if i < 0 {
		return nil
	}
	served, conversion := &definition.Spec.Versions[i], definition.Spec.Conversion
	s := &Schema{
		Declared:           schemaOf(served),
		ConvertedByWebhook: !served.Storage && conversion != nil && conversion.Strategy == apiextensionsv1.WebhookConverter,
		prunes:             !definition.Spec.PreserveUnknownFields,
	}
	for _, field := range served.SelectableFields {
		s.Selectable = append(s.Selectable, strings.TrimPrefix(field.JSONPath, "."))
	}
	s.structure = sync.OnceValue(func() *structural.Structural {
		structure, _ := structureOf(s.Declared)
		return structure
	})
	s.openAPI = sync.OnceValue(func() *spec.Schema { return s.structure().ToKubeOpenAPI() })
	return s
}

func schemaOf(version *apiextensionsv1.CustomResourceDefinitionVersion) *apiextensionsv1.JSONSchemaProps {
	if version.Schema == nil {
		return nil
	}
	return version.Schema.OpenAPIV3Schema
}

func structureOf(declared *apiextensionsv1.JSONSchemaProps) (*structural.Structural, error) {
	if declared == nil {
		return nil, nil
	}
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(declared, &internal, nil); err != nil {
		return nil, err
	}
	return structural.NewStructural(&internal)
}

// maxDefaulted is how many values defaults may add to an object. Defaults within defaults multiply,
// and more than this would not fit in the 1.5 MiB that etcd stores.
const maxDefaulted = 500_000

// DropNulls removes the nulls that the schema does not allow, as a server does when it decodes an
// object. What server-side apply has merged is not decoded, so its nulls are left to fail validation.
func (s *Schema) DropNulls(content map[string]any) {
	if structure := s.structure(); structure != nil {
		dropNulls(content, structure)
	}
}

func dropNulls(node any, s *structural.Structural) {
	if members, ok := node.(map[string]any); ok {
		maps.DeleteFunc(members, func(key string, member any) bool {
			declared := memberSchema(s, key)
			return member == nil && declared != nil && !declared.Nullable
		})
	}
	eachChild(node, s, func(_ string, child any, declared *structural.Structural) { dropNulls(child, declared) })
}

// Normalize prunes and defaults an object in place.
// It gives up if the defaults make the object too large to store.
func (s *Schema) Normalize(content map[string]any) error {
	normalizeMetadata(content)
	structure, room := s.structure(), maxDefaulted
	if structure == nil {
		return nil
	}
	if s.prunes {
		pruning.Prune(content, structure, true)
	}
	if fillDefaults(content, structure, &room); room < 0 {
		return apierrors.NewRequestEntityTooLargeError("the defaults of its definition make the object too large to store")
	}
	return nil
}

// normalizeMetadata passes the metadata through its struct, which drops what is empty.
func normalizeMetadata(content map[string]any) {
	written, _ := content["metadata"].(map[string]any)
	var metadata metav1.ObjectMeta
	if runtime.DefaultUnstructuredConverter.FromUnstructured(written, &metadata) != nil {
		return // for validation to find
	}
	if kept, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&metadata); err == nil {
		content["metadata"] = kept
	}
}

// fillDefaults sets what an object leaves out. A null that is not allowed counts as left out.
func fillDefaults(node any, s *structural.Structural, room *int) {
	if members, ok := node.(map[string]any); ok {
		for key, property := range s.Properties {
			member, named := members[key]
			if set := member != nil || named && property.Nullable; !set && property.Default.Object != nil && *room >= 0 {
				*room -= size(property.Default.Object)
				members[key] = runtime.DeepCopyJSONValue(property.Default.Object)
			}
		}
	}
	eachChild(node, s, func(_ string, child any, declared *structural.Structural) { fillDefaults(child, declared, room) })
}

// size counts the values in a node.
func size(node any) int {
	n := 1
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			n += size(item)
		}
	case map[string]any:
		for _, member := range node {
			n += size(member)
		}
	}
	return n
}

// RuledFields returns the sorted paths of the fields of an object that have CEL rules.
func (s *Schema) RuledFields(content map[string]any) []string {
	ruled := map[string]bool{}
	var visit func(path string, node any, declared *structural.Structural)
	visit = func(path string, node any, declared *structural.Structural) {
		if len(declared.XValidations) > 0 {
			ruled[cmp.Or(strings.TrimPrefix(path, "."), "the whole object")] = true
			return // one name will do for all that is below
		}
		eachChild(node, declared, func(step string, child any, declared *structural.Structural) { visit(path+step, child, declared) })
	}
	if structure := s.structure(); structure != nil {
		visit("", content, structure)
	}
	return slices.Sorted(maps.Keys(ruled))
}

// eachChild visits the children of a node that its schema declares. step is ".name", or "[*]" in a list or map.
func eachChild(node any, s *structural.Structural, visit func(step string, child any, declared *structural.Structural)) {
	switch node := node.(type) {
	case []any:
		for i := 0; s.Items != nil && i < len(node); i++ {
			visit("[*]", node[i], s.Items)
		}
	case map[string]any:
		for key, member := range node {
			if declared := memberSchema(s, key); declared != nil && len(s.Properties) > 0 {
				visit("."+key, member, declared)
			} else if declared != nil {
				visit("[*]", member, declared)
			}
		}
	}
}

func memberSchema(s *structural.Structural, key string) *structural.Structural {
	if property, ok := s.Properties[key]; ok {
		return &property
	}
	if s.AdditionalProperties != nil {
		return s.AdditionalProperties.Structural
	}
	return nil
}
