package openapi

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"
)

// FromSchema returns the shape that a custom resource definition declares.
func FromSchema(props *apiextensionsv1.JSONSchemaProps) *Shape {
	if props == nil {
		return Anything
	}
	shape := structure(props)
	shape.Open = props.XEmbeddedResource || props.XPreserveUnknownFields != nil && *props.XPreserveUnknownFields ||
		shape.Type != Map && props.AdditionalProperties != nil && props.AdditionalProperties.Allows
	if props.XMapType != nil {
		shape.Atomic = *props.XMapType == "atomic"
	}
	if props.Default != nil && shape.Type != Any && shape.Type < List {
		_ = json.Unmarshal(props.Default.Raw, &shape.Default) // it was decoded from JSON
	}
	return shape
}

func structure(props *apiextensionsv1.JSONSchemaProps) *Shape {
	switch props.Type {
	case "boolean":
		return &Shape{Type: Bool}
	case "integer", "number":
		return &Shape{Type: Number}
	case "string":
		if props.Format == "int-or-string" {
			return &Shape{Type: IntOrString}
		}
		return &Shape{Type: String}
	case "array":
		elem := Anything
		if props.Items != nil {
			elem = FromSchema(props.Items.Schema)
		}
		list := collection(List, elem)
		list.Atomic, list.Keys = props.XListType == nil || *props.XListType == "atomic", props.XListMapKeys
		return list
	case "object":
		if more := props.AdditionalProperties; more != nil && more.Schema != nil {
			return collection(Map, FromSchema(more.Schema))
		}
		if len(props.Properties) > 0 {
			fields := make([]Field, 0, len(props.Properties))
			for name, property := range props.Properties {
				fields = append(fields, Field{name, FromSchema(&property)})
			}
			return newObject(fields)
		}
	}
	if props.XIntOrString {
		return &Shape{Type: IntOrString}
	}
	return &Shape{Type: Any, Loose: true}
}
