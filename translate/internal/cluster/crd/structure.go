package crd

import (
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// schema checks the schema of a version.
func (f *faults) schema(path *field.Path, declared *apiextensionsv1.JSONSchemaProps) {
	structure, err := structureOf(declared)
	if err != nil {
		f.add(field.Invalid(path, "", err.Error()))
	}
	if structure == nil {
		return
	}
	// A server looks at the defaults only once the rest is sound.
	var nodes, defaults faults
	eachNode(path, structure, nodes.node)
	nodes.add(structural.ValidateStructural(path, structure)...)
	if len(nodes) == 0 {
		eachNode(path, structure, defaults.defaultValue)
	}
	f.add(sorted(field.ErrorList(append(nodes, defaults...)))...)
}

func eachNode(path *field.Path, s *structural.Structural, visit func(*field.Path, *structural.Structural)) {
	if s == nil {
		return
	}
	visit(path, s)
	for name, property := range s.Properties {
		eachNode(path.Child("properties").Key(name), &property, visit)
	}
	if s.Items != nil {
		eachNode(path.Child("items"), s.Items, visit)
	}
	if s.AdditionalProperties != nil {
		eachNode(path.Child("additionalProperties"), s.AdditionalProperties.Structural, visit)
	}
}

var jsonTypes = []string{"array", "boolean", "integer", "number", "object", "string"}

func (f *faults) node(path *field.Path, s *structural.Structural) {
	if s.Type != "" && !slices.Contains(jsonTypes, s.Type) {
		f.add(field.NotSupported(path.Child("type"), s.Type, jsonTypes))
	}
	if s.ValueValidation != nil && s.ValueValidation.UniqueItems {
		f.add(field.Forbidden(path.Child("uniqueItems"), "uniqueItems cannot be set to true since the runtime complexity becomes quadratic"))
	}
	if more := s.AdditionalProperties; more != nil && len(s.Properties) > 0 && (!more.Bool || more.Structural != nil) {
		f.add(field.Forbidden(path.Child("additionalProperties"), "additionalProperties and properties are mutual exclusive"))
	}
	if s.XListType != nil || len(s.XListMapKeys) > 0 {
		f.list(path, s)
	}
}

func (f *faults) list(path *field.Path, s *structural.Structural) {
	listTypes, typePath, keysPath := []string{"atomic", "set", "map"}, path.Child("x-kubernetes-list-type"), path.Child("x-kubernetes-list-map-keys")
	switch {
	case s.XListType == nil:
		f.add(field.Required(typePath, "must be map if x-kubernetes-list-map-keys is non-empty"))
	case s.Type != "array":
		f.add(field.Invalid(path.Child("type"), s.Type, "must be array if x-kubernetes-list-type is specified"))
	case !slices.Contains(listTypes, *s.XListType):
		f.add(field.NotSupported(typePath, *s.XListType, listTypes))
	case *s.XListType != "map":
		f.addIf(len(s.XListMapKeys) > 0, field.Invalid(typePath, *s.XListType, "must be map if x-kubernetes-list-map-keys is non-empty"))
	case len(s.XListMapKeys) == 0:
		f.add(field.Required(keysPath, "must not be empty if x-kubernetes-list-type is map"))
	case s.Items != nil:
		for _, name := range s.XListMapKeys {
			key, declared := s.Items.Properties[name]
			required := s.Items.ValueValidation != nil && slices.Contains(s.Items.ValueValidation.Required, name)
			f.addIf(!declared, field.Invalid(keysPath, s.XListMapKeys, "entries must all be names of item properties"))
			f.addIf(declared && !required && key.Default.Object == nil, field.Required(path.Child("items", "properties").Key(name).Child("default"),
				"this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property"))
		}
	}
}

func (f *faults) defaultValue(path *field.Path, s *structural.Structural) {
	if s.Default.Object == nil {
		return
	}
	path = path.Child("default")
	pruned := runtime.DeepCopyJSONValue(s.Default.Object)
	pruning.Prune(pruned, s, s.XEmbeddedResource)
	if !reflect.DeepEqual(pruned, s.Default.Object) {
		f.add(field.Invalid(path, s.Default.Object, "must not have unknown fields"))
	}
	f.add(check(path, s.ToKubeOpenAPI(), s.Default.Object)...)
}
