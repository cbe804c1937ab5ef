// Package validation says what a kube-apiserver refuses on create and on update.
//
// It takes the versioned object after defaulting and admission, and never
// changes it. Field paths are the real server's, including those that name no
// field of the object, and so is the wording. Where the server would print a
// whole struct or part of a Secret, the value is left out. A rule that is not
// known here lets the object pass: a false refusal is worse than a missed one.
// Of custom resources and their definitions, only the metadata is checked.
package validation

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// Create returns the reasons why a server of version v refuses to create obj.
func Create(obj kube.Object, v version.Version) field.ErrorList {
	return Update(obj, nil, v)
}

// Update returns the reasons why a server of version v refuses to store obj in
// place of old. It includes the checks of [Create].
func Update(obj, old kube.Object, v version.Version) field.ErrorList {
	root := begin(v)
	metadata(root.to("metadata"), obj)
	byKind(root, obj, old)
	return root.finish()
}

func byKind(at cursor, obj, old kube.Object) {
	switch obj := obj.(type) {
	case *corev1.ConfigMap:
		check(at, obj, old, configMap)
	case *corev1.PersistentVolume:
		check(at, obj, old, persistentVolume)
	case *corev1.PersistentVolumeClaim:
		check(at, obj, old, claim)
	case *corev1.Pod:
		check(at, obj, old, pod)
	case *corev1.PodTemplate:
		check(at, obj, old, podTemplateObject)
	case *corev1.ReplicationController:
		check(at, obj, old, replicationController)
	case *corev1.Secret:
		check(at, obj, old, secret)
	case *corev1.Service:
		check(at, obj, old, service)
	case *appsv1.DaemonSet:
		check(at, obj, old, daemonSet)
	case *appsv1.Deployment:
		check(at, obj, old, deployment)
	case *appsv1.ReplicaSet:
		check(at, obj, old, replicaSet)
	case *appsv1.StatefulSet:
		check(at, obj, old, statefulSet)
	case *storagev1.CSIDriver:
		check(at, obj, old, csiDriver)
	case *storagev1.StorageClass:
		check(at, obj, old, storageClass)
	}
}

// check applies the rules of a kind, which take a nil old object on create.
func check[T kube.Object](at cursor, obj T, old kube.Object, rules func(at cursor, obj, old T)) {
	typed, _ := old.(T)
	rules(at, obj, typed)
}
