package cluster

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/cluster/defaults"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Origin says who set one field of an object.
type Origin struct {
	Field value.Path
	Stage Stage
	Actor string
}

// Origins returns the origin of each leaf of the object that a history ends with, in the
// order of their paths. An empty block is a leaf. A field belongs to the step since which
// it has had its value, so a request that merely sends back a default does not become its origin.
func Origins(history []Step) []Origin {
	if len(history) == 0 {
		return nil
	}
	versions := make([]*value.Value, len(history))
	for i, step := range history {
		versions[i] = value.FromNative(kube.Content(storedForm(step.Object)))
	}
	t := tracer{history: history}
	t.trace(nil, versions)
	return t.origins
}

// storedForm moves a Secret's stringData to where it is stored, so that it stays the request's.
func storedForm(obj kube.Object) kube.Object {
	if secret, ok := obj.(*corev1.Secret); ok && len(secret.StringData) > 0 {
		secret = kube.Copy(secret)
		defaults.MergeStringData(secret)
		return secret
	}
	return obj
}

type tracer struct {
	history []Step
	origins []Origin
}

// trace follows one node of the last object. It is given that node as each step left it, or nil.
func (t *tracer) trace(path value.Path, versions []*value.Value) {
	last := len(versions) - 1
	node := versions[last]
	switch {
	case node.IsNull():
	case node.Len() == 0:
		first := last
		for first > 0 && sameLeaf(versions[first-1], node) {
			first--
		}
		t.origins = append(t.origins, Origin{Field: path, Stage: t.history[first].Stage, Actor: t.history[first].Actor})
	case node.Kind() == value.KindMap:
		for _, key := range node.Keys() {
			t.trace(path.Key(key), below(versions, func(step int) *value.Value { return versions[step].Get(key) }))
		}
	default:
		named := make([]map[string]*value.Value, len(versions))
		for step, list := range versions {
			named[step] = byName(list)
		}
		for i, item := range node.Items() {
			t.trace(path.Index(i), below(versions, func(step int) *value.Value {
				if named[step] != nil && named[last] != nil {
					return named[step][item.Get("name").Text()]
				}
				return versions[step].Index(i)
			}))
		}
	}
}

func sameLeaf(earlier, leaf *value.Value) bool {
	return earlier.Kind() == leaf.Kind() && earlier.Text() == leaf.Text()
}

func below(versions []*value.Value, child func(step int) *value.Value) []*value.Value {
	children := make([]*value.Value, len(versions))
	for step := range children {
		children[step] = child(step)
	}
	return children
}

// byName indexes a list whose items have distinct names, and so can be followed when they move.
func byName(list *value.Value) map[string]*value.Value {
	items := make(map[string]*value.Value, list.Len())
	for _, item := range list.Items() {
		name := item.Get("name").Text()
		if name == "" || items[name] != nil {
			return nil
		}
		items[name] = item
	}
	return items
}
