// Package simulate runs Terraform's loop in memory. A [World] is a state and
// the clusters behind it; planning a [Stack] against it and applying that plan
// are the only two things that happen to it. A [Story] strings those together
// to show what an apply, an edit or an upgrade leads to.
package simulate

import (
	"maps"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// Setting is what a world starts with.
type Setting struct {
	Kubernetes version.Version
	Existing   []kube.Object
	// Lenient goes on past a refusal, so that every object is converted.
	Lenient bool
	// Progress may be nil.
	Progress func(step string, done int)
}

// World is a Terraform state and a cluster for each provider configuration.
type World struct {
	setting  Setting
	clusters map[string]*cluster.Cluster
	state    map[config.Address]*record
	// secrets holds the sensitive values that were written, which a data source may read back.
	secrets textSet
	applies int
	writes  int
}

// record is one instance in the state.
type record struct {
	state *value.Value
	// instance and stack are the configuration that was last applied.
	instance *config.Instance
	stack    *Stack
	// serial orders records by their last write. They are destroyed in reverse.
	serial int
	// creation and createsFirst are as in a [Change].
	creation     *resource.Change
	createsFirst bool
	// unpredictable says why state is nil, where the outcome of the apply is not known.
	unpredictable error
}

// repeatedBy reports whether inst is the very configuration that was applied, with the same release.
func (r *record) repeatedBy(inst *config.Instance, stack *Stack) bool {
	return r != nil && r.instance.Config == inst.Config && r.stack.Provider == stack.Provider
}

// NewWorld returns a world in which nothing has been applied.
func NewWorld(setting Setting) *World {
	return &World{setting: setting, clusters: map[string]*cluster.Cluster{}, state: map[config.Address]*record{}, secrets: textSet{}}
}

// Notes returns what the clusters assumed, or could not simulate.
func (w *World) Notes() []cluster.Note {
	var notes []cluster.Note
	for _, name := range slices.Sorted(maps.Keys(w.clusters)) {
		notes = append(notes, w.clusters[name].Notes()...)
	}
	return notes
}

func (w *World) cluster(inst *config.Instance) *cluster.Cluster {
	c := w.clusters[inst.Provider]
	if c == nil {
		c = cluster.New(w.setting.Kubernetes, w.setting.Existing)
		w.clusters[inst.Provider] = c
	}
	return c
}

func (w *World) session(inst *config.Instance) *resource.Session {
	return &resource.Session{Client: w.cluster(inst), Settings: inst.ProviderConfig}
}

func (w *World) progress(step string, done int) {
	if w.setting.Progress != nil {
		w.setting.Progress(step, done)
	}
}
