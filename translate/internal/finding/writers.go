package finding

import (
	"cmp"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/config"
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
	ref.GroupVersionKind = api.StoredKind(ref.GroupVersionKind).WithVersion("")
	return object{ref, in}
}

func target(change *simulate.Change) (object, bool) {
	return targetOf(change, cmp.Or(change.Applied.State, change.Before))
}

func targetOf(change *simulate.Change, state *value.Value) (object, bool) {
	if state == nil {
		return object{}, false
	}
	ref, ok := change.Type.Target(state)
	return objectAt(ref, change.Cluster), ok
}

// otherWriters returns the other instances that write the same object as change. The caller must not change the slice.
func (f *finder) otherWriters(change *simulate.Change) []*simulate.Change {
	if f.writers == nil && !f.story.Failed() {
		f.writers = make(map[object]*writers, len(f.story.Shown.Changes))
		for _, c := range f.story.Shown.Changes {
			if written, ok := target(c); ok && c.Instance != nil {
				f.writers[written] = f.writers[written].with(c)
			}
		}
	}
	written, _ := target(change)
	return f.writers[written].besides(change.Address)
}

// writers are the instances that write one object.
type writers struct {
	all []*simulate.Change
	// twice holds all of them two times over, so that all but one are a part of it. It is built on first use, with places.
	twice  []*simulate.Change
	places map[config.Address]int
}

func (w *writers) with(change *simulate.Change) *writers {
	if w == nil {
		w = &writers{}
	}
	w.all = append(w.all, change)
	return w
}

func (w *writers) besides(address config.Address) []*simulate.Change {
	if w == nil || len(w.all) == 1 && w.all[0].Address == address {
		return nil
	}
	if w.places == nil {
		w.twice, w.places = slices.Concat(w.all, w.all), map[config.Address]int{}
		for i, change := range w.all {
			w.places[change.Address] = i
		}
	}
	if i, among := w.places[address]; among {
		return slices.Clip(w.twice[i+1 : i+len(w.all)])
	}
	return w.all
}
