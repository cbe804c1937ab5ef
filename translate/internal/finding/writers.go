package finding

import (
	"cmp"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/simulate"
)

// object names an object in one of the clusters, whatever the API version.
type object struct {
	kube.Ref
	cluster *cluster.Cluster
}

func target(change *simulate.Change) (object, bool) {
	state := cmp.Or(change.State, change.Before)
	if state == nil {
		return object{}, false
	}
	ref, ok := change.Type.Target(state)
	ref.Version = ""
	return object{ref, change.Cluster}, ok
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
