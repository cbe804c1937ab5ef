package cluster

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/tfkube/tfkube/translate/internal/kube"
)

// Apply implements [kube.Client]. The applied object takes the place of the stored one.
func (c *Cluster) Apply(obj *unstructured.Unstructured, opts kube.WriteOptions) (kube.Object, error) {
	kind, err := c.serve(obj.GroupVersionKind())
	if err != nil {
		return nil, err
	}
	w := write{kind: kind, object: obj, operation: metav1.ManagedFieldsOperationApply, opts: opts}
	if entry := c.store.Entry(keyOf(kind, kube.RefOf(obj))); entry != nil {
		if w.old, err = c.read(kind, entry); err != nil {
			return nil, err
		}
	}
	return c.write(w)
}
