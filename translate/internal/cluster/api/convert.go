package api

import (
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	extensionsv1beta1 "k8s.io/api/extensions/v1beta1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	policyv1beta1 "k8s.io/api/policy/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/tfkube/tfkube/translate/internal/kube"
)

// Convert returns obj as another version of its kind shows it: obj itself if
// that is its version, and otherwise a new object.
func Convert(obj kube.Object, to schema.GroupVersionKind) (kube.Object, error) {
	if obj.GetObjectKind().GroupVersionKind() == to {
		return obj, nil
	}
	content := kube.Content(obj)
	switch obj.(type) {
	case *autoscalingv1.HorizontalPodAutoscaler:
		autoscalerFromV1(content)
	case *autoscalingv2.HorizontalPodAutoscaler:
		if to.Version == "v1" {
			autoscalerToV1(content)
		}
	case *policyv1beta1.PodDisruptionBudget:
		spellEmptySelector(content, metav1.LabelSelectorOpExists)
	case *policyv1.PodDisruptionBudget:
		spellEmptySelector(content, metav1.LabelSelectorOpDoesNotExist)
	case *extensionsv1beta1.Ingress:
		reshapeIngress(content, "backend", "defaultBackend", backendToV1)
	case *networkingv1.Ingress:
		reshapeIngress(content, "defaultBackend", "backend", backendFromV1)
	}
	converted := &unstructured.Unstructured{Object: content}
	converted.SetGroupVersionKind(to)
	return Typed(converted)
}

// As returns obj as the struct T, which has the fields of its kind. It returns false if obj is nil or cannot be converted.
func As[T kube.Object](obj kube.Object) (converted T, ok bool) {
	if converted, ok = obj.(T); ok || obj == nil {
		return converted, ok
	}
	obj, err := Convert(obj, kube.KindOf[T]().GroupVersionKind)
	converted, ok = obj.(T)
	return converted, ok && err == nil
}

// members is an object in the JSON form of an API object.
type members = map[string]any

// at returns the object at a path, or nil.
func at(m members, path ...string) members {
	for _, key := range path {
		m, _ = m[key].(members)
	}
	return m
}

// each returns the objects in the list at a key.
func each(m members, key string) (objects []members) {
	list, _ := m[key].([]any)
	for _, item := range list {
		if object, ok := item.(members); ok {
			objects = append(objects, object)
		}
	}
	return objects
}

// move takes a member out of one object and puts it in another, if it is set.
func move(from members, fromKey string, to members, toKey string) {
	if member, ok := from[fromKey]; ok {
		delete(from, fromKey)
		to[toKey] = member
	}
}

func reshapeIngress(ingress members, fromKey, toKey string, reshape func(backend members)) {
	spec := at(ingress, "spec")
	move(spec, fromKey, spec, toKey)
	reshape(at(spec, toKey))
	for _, rule := range each(spec, "rules") {
		for _, path := range each(at(rule, "http"), "paths") {
			reshape(at(path, "backend"))
		}
	}
}

func backendToV1(backend members) {
	if backend["servicePort"] == int64(0) || backend["servicePort"] == "" {
		delete(backend, "servicePort")
	}
	if backend["serviceName"] == nil && backend["servicePort"] == nil {
		return
	}
	port := members{}
	if _, named := backend["servicePort"].(string); named {
		move(backend, "servicePort", port, "name")
	}
	move(backend, "servicePort", port, "number")
	backend["service"] = members{"name": backend["serviceName"], "port": port}
}

func backendFromV1(backend members) {
	service := at(backend, "service")
	move(service, "name", backend, "serviceName")
	move(at(service, "port"), "number", backend, "servicePort")
	move(at(service, "port"), "name", backend, "servicePort")
}

// spellEmptySelector keeps the meaning of a disruption budget's empty selector, which is no pod in the beta and every pod after.
func spellEmptySelector(budget members, operator metav1.LabelSelectorOperator) {
	if selector := at(budget, "spec", "selector"); selector != nil && len(selector) == 0 {
		selector["matchExpressions"] = []any{members{"key": "pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match", "operator": string(operator)}}
	}
}
