package api

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/quantity"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Misfit explains why [Typed] failed, which the converter's own error does not: it returns
// the first field whose value has the wrong type, and words for the right one.
func Misfit(obj *unstructured.Unstructured) (field value.Path, want string) {
	field, t := find(obj.Object, kube.Lookup(obj.GroupVersionKind()).Type, func(content any, t reflect.Type) bool {
		if badQuantity(content, t) {
			return true
		}
		text, err := json.Marshal(content)
		return err != nil || json.Unmarshal(text, reflect.New(t).Interface()) != nil
	})
	if t == nil {
		return value.PathOf("spec"), "of the shape that its kind has"
	}
	return field, typeInWords(t)
}

// badQuantity finds the quantities that the converter must not be given, since it could work on one for minutes.
func badQuantity(content any, t reflect.Type) bool {
	text, ok := content.(string)
	if !ok || t != reflect.TypeFor[resource.Quantity]() {
		return false
	}
	_, err := quantity.Parse(strings.TrimSpace(text))
	return err != nil
}

// find walks content along with its type, and returns the least path at which a leaf is bad, with
// the type there. A list or a mapping is a leaf where the type does not have one.
func find(content any, t reflect.Type, bad func(any, reflect.Type) bool) (path value.Path, at reflect.Type) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	items, isList := content.([]any)
	object, isObject := content.(members)
	switch {
	case isList && t.Kind() == reflect.Slice:
		for i, item := range items {
			if below, at := find(item, t.Elem(), bad); at != nil {
				return slices.Concat(value.PathOf(i), below), at
			}
		}
	case isObject && (t.Kind() == reflect.Map || t.Kind() == reflect.Struct && len(kube.MemberTypes(t)) > 0):
		for key, member := range object {
			if inner := memberType(t, key); inner != nil && (at == nil || key < path[0].Key) {
				if below, found := find(member, inner, bad); found != nil {
					path, at = slices.Concat(value.PathOf(key), below), found
				}
			}
		}
	case bad(content, t):
		return nil, t
	}
	return path, at
}

func memberType(t reflect.Type, key string) reflect.Type {
	if t.Kind() == reflect.Map {
		return t.Elem()
	}
	return kube.MemberTypes(t)[key]
}

func typeInWords(t reflect.Type) string {
	switch {
	case t.Name() == "Quantity":
		return "a quantity, such as 500m or 2Gi"
	case t.Name() == "IntOrString":
		return "a whole number or a string"
	case strings.HasSuffix(t.Name(), "Time"):
		return "a time, such as 2025-01-31T12:00:00Z"
	case t == reflect.TypeFor[[]byte]():
		return "base64 text"
	}
	switch t.Kind() {
	case reflect.String:
		return "a string (put it in quotes)"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "a mapping"
	}
	return "a whole number"
}
