package admission

import (
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var (
	newestStorageClassWins = version.Since("1.26")
	newestIngressClassWins = version.Since("1.25")
)

// defaultClasses returns the names of the classes that are marked as the default, newest first.
func (c *Chain) defaultClasses(kind string) (names []string) {
	marked := c.Store.Tagged(store.DefaultClass(kind))
	slices.SortStableFunc(marked, func(a, b *store.Entry) int {
		return b.Object().GetCreationTimestamp().Compare(a.Object().GetCreationTimestamp().Time)
	})
	for _, entry := range marked {
		names = append(names, entry.Key.Name)
	}
	return names
}

func (c *Chain) defaultStorageClass(r *Request) error {
	claim, ok := created[*corev1.PersistentVolumeClaim](r)
	if !ok || api.ClassOf(claim) != nil {
		return nil
	}
	names := c.defaultClasses("StorageClass")
	if len(names) > 1 && !newestStorageClassWins.Has(c.Store.Version) {
		return fmt.Errorf("Internal error occurred: %d default StorageClasses were found", len(names))
	}
	if len(names) > 0 {
		edit[*corev1.PersistentVolumeClaim](r).Spec.StorageClassName = &names[0]
	}
	return nil
}

// defaultIngressClass never sees an ingress of the extensions group.
func (c *Chain) defaultIngressClass(r *Request) error {
	ingress, ok := created[*networkingv1.Ingress](r)
	if !ok || ingress.Spec.IngressClassName != nil {
		return nil
	}
	if _, annotated := ingress.Annotations["kubernetes.io/ingress.class"]; annotated {
		return nil
	}
	names := c.defaultClasses("IngressClass")
	if len(names) > 1 && !newestIngressClassWins.Has(c.Store.Version) {
		return fmt.Errorf("Internal error occurred: %d default IngressClasses were found, only 1 allowed", len(names))
	}
	if len(names) > 0 {
		edit[*networkingv1.Ingress](r).Spec.IngressClassName = &names[0]
	}
	return nil
}

func (c *Chain) protectStorage(r *Request) error {
	var finalizer string
	switch r.Object().(type) {
	case *corev1.PersistentVolume:
		finalizer = "kubernetes.io/pv-protection"
	case *corev1.PersistentVolumeClaim:
		finalizer = "kubernetes.io/pvc-protection"
	}
	if finalizer != "" && r.Old == nil {
		obj := edit[kube.Object](r)
		obj.SetFinalizers(api.With(obj.GetFinalizers(), finalizer))
	}
	return nil
}

func (c *Chain) checkResize(r *Request) error {
	old, ok := r.Old.(*corev1.PersistentVolumeClaim)
	if !ok || r.Object().(*corev1.PersistentVolumeClaim).Spec.Resources.Requests.Storage().Cmp(*old.Spec.Resources.Requests.Storage()) <= 0 {
		return nil
	}
	class := store.Get[*storagev1.StorageClass](c.Store, "", ptr.Deref(api.ClassOf(old), ""))
	if class == nil || !ptr.Deref(class.AllowVolumeExpansion, false) {
		return errors.New("only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize")
	}
	return nil
}
