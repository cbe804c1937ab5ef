package cluster

import (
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
		node, final := kube.Root(storedForm(step.Object)), kube.Root(history[last].Object)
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

// counterpart takes a step in an earlier version of an object. An item with a name is followed if it has moved.
func counterpart(earlier kube.Node, step value.Step, final kube.Node) kube.Node {
	same := earlier.Child(step)
	if !step.IsIndex {
		return same
	}
	namePath := value.PathOf("name")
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
