package kube

import (
	"maps"
	"reflect"
	"strings"
	"sync"

	"github.com/tfkube/tfkube/translate/internal/value"
)

var membersByStruct sync.Map

// MemberTypes returns the types of a struct's fields by their names in JSON. The caller must not change the map.
func MemberTypes(t reflect.Type) map[string]reflect.Type {
	if cached, ok := membersByStruct.Load(t); ok {
		return cached.(map[string]reflect.Type)
	}
	types := map[string]reflect.Type{}
	for f := range t.Fields() {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" {
			types[name] = f.Type
		} else if f.Anonymous && f.Type.Kind() == reflect.Struct {
			maps.Copy(types, MemberTypes(f.Type))
		}
	}
	membersByStruct.Store(t, types)
	return types
}

// TypeAt returns the Go type of a field of a typed object, or nil if it has no such field.
func TypeAt(obj Object, field value.Path) reflect.Type {
	t := reflect.TypeOf(obj)
	for _, step := range field {
		for t != nil && t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		switch {
		case t != nil && t.Kind() == reflect.Struct:
			t = MemberTypes(t)[step.Key]
		case t != nil && t.Kind() == reflect.Slice:
			t = t.Elem()
		default:
			return nil
		}
	}
	return t
}
