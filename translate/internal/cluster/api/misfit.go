package api

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Misfit explains why [Typed] failed, which the converter's own error does not: it returns
// the first field whose value has the wrong type, and words for the right one.
func Misfit(obj *unstructured.Unstructured) (field value.Path, want string) {
	if field, want = misfit(nil, obj.Object, kube.Lookup(obj.GroupVersionKind()).Type); want == "" {
		return value.PathOf("spec"), "of the shape that its kind has"
	}
	return field, want
}

func misfit(path value.Path, content any, t reflect.Type) (value.Path, string) {
	if text, err := json.Marshal(content); err == nil && json.Unmarshal(text, reflect.New(t).Interface()) == nil {
		return nil, ""
	}
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch content := content.(type) {
	case []any:
		for i := 0; t.Kind() == reflect.Slice && i < len(content); i++ {
			if field, want := misfit(path.Index(i), content[i], t.Elem()); want != "" {
				return field, want
			}
		}
	case members:
		for _, key := range slices.Sorted(maps.Keys(content)) {
			if member := memberType(t, key); member != nil {
				if field, want := misfit(path.Key(key), content[key], member); want != "" {
					return field, want
				}
			}
		}
	}
	return path, typeInWords(t)
}

func memberType(t reflect.Type, key string) reflect.Type {
	switch t.Kind() {
	case reflect.Map:
		return t.Elem()
	case reflect.Struct:
		for _, f := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name == key {
				return f.Type
			}
		}
	}
	return nil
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
