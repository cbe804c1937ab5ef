package cluster

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// OriginsUnder is [Origins] for the leaves at or below one field. It reads no more of the history than that.
func OriginsUnder(history []Step, field value.Path) []Origin {
	if len(history) == 0 {
		return nil
	}
	last := len(history) - 1
	versions := make([]*value.Value, len(history))
	for i, step := range history {
		node, final := storedRoot(step.Object), kube.Root(history[last].Object)
		for _, next := range field {
			final = final.Child(next)
			node = counterpart(node, next, final)
		}
		versions[i] = node.At(nil)
	}
	t := tracer{history: history}
	t.trace(field, versions)
	return t.origins
}

func storedRoot(obj kube.Object) kube.Node {
	if _, ok := obj.(*corev1.Secret); ok {
		obj = &unstructured.Unstructured{Object: storedForm(obj)}
	}
	return kube.Root(obj)
}

// counterpart takes a step in an earlier version of an object. An item with a name is followed if it has moved.
func counterpart(earlier kube.Node, step value.Step, final kube.Node) kube.Node {
	namePath := value.PathOf("name")
	same := earlier.Child(step)
	if !step.IsIndex {
		return same
	}
	name := final.At(namePath)
	if name == nil || value.Equal(same.At(namePath), name) {
		return same
	}
	for i := range earlier.Len() {
		if item := earlier.Child(value.Step{Index: i, IsIndex: true}); value.Equal(item.At(namePath), name) {
			return item
		}
	}
	return kube.Node{}
}
