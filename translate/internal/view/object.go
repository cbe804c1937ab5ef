// Package view turns objects and states into what a user may see. It is the one
// place where sensitive values are hidden and stand-ins are written in.
package view

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Hidden is printed in place of a sensitive value.
const Hidden = "(sensitive value)"

const placeholdersField = "tfkubePlaceholders"

// Placeholder is a field that holds no real value.
type Placeholder struct {
	Field value.Path
	// Text is printed in place of the field's value. A made-up value has none, and stays.
	Text string
}

// Object is an API object and its placeholders.
type Object struct {
	object       kube.Object
	placeholders []Placeholder
}

// Placeholders returns the sorted paths of the placeholders.
func (o *Object) Placeholders() []string {
	paths := make([]string, len(o.placeholders))
	for i, p := range o.placeholders {
		paths[i] = p.Field.String()
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Unstructured returns the object as it is printed.
func (o *Object) Unstructured() map[string]any {
	content := o.replaced(func(p Placeholder) any { return p.Text })
	if len(o.placeholders) > 0 {
		var paths []any
		for _, path := range o.Placeholders() {
			paths = append(paths, path)
		}
		content[placeholdersField] = paths
	}
	return content
}

// Typed returns the object without its hidden and unknown fields.
func (o *Object) Typed() (runtime.Object, error) {
	content := o.replaced(func(Placeholder) any { return nil })
	kind := kube.Lookup(o.object.GetObjectKind().GroupVersionKind())
	if kind == nil {
		return &unstructured.Unstructured{Object: content}, nil
	}
	typed := kind.New()
	return typed, runtime.DefaultUnstructuredConverter.FromUnstructured(content, typed)
}

func (o *Object) replaced(with func(Placeholder) any) map[string]any {
	content := kube.Content(o.object)
	for _, p := range o.placeholders {
		if p.Text != "" {
			setField(content, p.Field, with(p))
		}
	}
	return content
}

// setField writes leaf at path and returns the container, which it makes if it
// is a missing map. A nil leaf removes a member.
func setField(container any, path value.Path, leaf any) any {
	if len(path) == 0 {
		return leaf
	}
	step := path[0]
	if step.IsIndex {
		if items, ok := container.([]any); ok && step.Index < len(items) {
			items[step.Index] = setField(items[step.Index], path[1:], leaf)
		}
		return container
	}
	members, ok := container.(map[string]any)
	if !ok {
		if container != nil || leaf == nil {
			return container
		}
		members = map[string]any{}
	}
	if member := setField(members[step.Key], path[1:], leaf); member != nil {
		members[step.Key] = member
	} else {
		delete(members, step.Key)
	}
	return members
}
