package api

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
)

// The names of the two objects that every namespace is given.
const (
	DefaultAccount  = "default"
	RootCAConfigMap = "kube-root-ca.crt"
)

// ClassOf returns the storage class that a claim names, in the old way or the new, or nil.
func ClassOf(claim *corev1.PersistentVolumeClaim) *string {
	if name, ok := claim.Annotations[corev1.BetaStorageClassAnnotation]; ok {
		return &name
	}
	return claim.Spec.StorageClassName
}

// Describe names an object in a sentence: Deployment "shop/web".
func Describe(kind, namespace, name string) string {
	if namespace != "" {
		name = namespace + "/" + name
	}
	return kind + " " + strconv.Quote(name)
}

// With returns list with item at its end, unless it is there already. It does not change list.
func With[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(slices.Clip(list), item)
}
