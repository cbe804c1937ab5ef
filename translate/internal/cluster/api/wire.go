package api

import (
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/tfkube/tfkube/translate/internal/kube"
)

type protobuf interface {
	Marshal() ([]byte, error)
	Unmarshal([]byte) error
}

// Encoded returns a copy of obj that has been through the encoding in which a
// server stores it. Built-in kinds are stored as protobuf, which cannot tell an
// empty list or map from none, and spells each quantity in its canonical form.
func Encoded(obj kube.Object) (kube.Object, error) {
	message, ok := obj.(protobuf)
	if !ok {
		return kube.Copy(obj), nil
	}
	data, err := message.Marshal()
	if err != nil {
		return nil, err
	}
	decoded := reflect.New(reflect.TypeOf(obj).Elem()).Interface().(kube.Object)
	decoded.GetObjectKind().SetGroupVersionKind(obj.GetObjectKind().GroupVersionKind())
	return decoded, decoded.(protobuf).Unmarshal(data)
}

// Typed returns obj as the struct of its kind. Any object other than an
// unstructured one of a built-in kind is returned as it is.
func Typed(obj kube.Object) (kube.Object, error) {
	loose, ok := obj.(*unstructured.Unstructured)
	if !ok {
		return obj, nil
	}
	kind := kube.Lookup(loose.GroupVersionKind())
	if kind == nil {
		return obj, nil
	}
	typed := kind.New()
	if err := fill(typed, loose.Object); err != nil {
		return nil, fmt.Errorf("%s in version %q cannot be handled as a %s: %w", kind.Kind, kind.Version, kind.Kind, err)
	}
	return typed, nil
}

// fill sets the struct that target points at from its JSON form.
func fill(target any, content members) error {
	if _, bad := find(content, reflect.TypeOf(target), badQuantity); bad != nil {
		return resource.ErrFormatWrong
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(content, target)
}
