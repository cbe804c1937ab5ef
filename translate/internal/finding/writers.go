package finding

import (
	"cmp"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// object names an object in one of the clusters, whatever the API version.
type object struct {
	kube.Ref
	cluster *cluster.Cluster
}

func objectAt(ref kube.Ref, in *cluster.Cluster) object {
	ref.Version = ""
	return object{ref, in}
}

func target(change *simulate.Change) (object, bool) {
	return targetOf(change, cmp.Or(change.State, change.Before))
}

func targetOf(change *simulate.Change, state *value.Value) (object, bool) {
	if state == nil {
		return object{}, false
	}
	ref, ok := change.Type.Target(state)
	return objectAt(ref, change.Cluster), ok
}

// otherWriters returns the other instances that write the same object as change.
func (f *finder) otherWriters(change *simulate.Change) (others []*simulate.Change) {
	if f.writers == nil && !f.story.Failed() {
		f.writers = map[object][]*simulate.Change{}
		for _, c := range f.story.Shown.Changes {
			if written, ok := target(c); ok && c.Instance != nil {
				f.writers[written] = append(f.writers[written], c)
			}
		}
	}
	written, _ := target(change)
	for _, c := range f.writers[written] {
		if c.Address != change.Address {
			others = append(others, c)
		}
	}
	return others
}
