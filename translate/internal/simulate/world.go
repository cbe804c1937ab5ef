// Package simulate runs Terraform's loop in memory. A [World] is a state and
// the clusters behind it; planning a [Stack] against it and applying that plan
// are the only two things that happen to it. A [Story] strings those together
// to show what an apply, an edit or an upgrade leads to.
package simulate

import (
	"cmp"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/state"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// Setting is what a world starts with.
type Setting struct {
	Kubernetes version.Version
	cluster.Surroundings
	// Earlier is the server that a [Story] applies its prior stack to, if that is another. A world does not look at it.
	Earlier *Server
	// State is a real state or plan, or nil. A [Story] resumes from it if it has a Kubernetes resource.
	State *state.File
	// Explains is set if State is a plan to explain. A story resumes from that even if it starts from nothing.
	Explains bool
	// Lenient goes on past a refusal, so that every object is converted.
	Lenient bool
	// Watcher and Progress may be nil.
	Watcher  Watcher
	Progress func(step string, done int)
}

// World is a Terraform state and the clusters that its providers reach.
type World struct {
	setting  Setting
	clusters []*cluster.Cluster
	// byProvider and byConnection find a cluster by those fields of an instance.
	byProvider, byConnection map[string]*cluster.Cluster
	state                    map[config.Address]*record
	// secrets holds the sensitive values that were written, which a data source may read back.
	secrets textSet
	// unrestored holds the records of a real state whose objects are in no cluster yet, by provider configuration.
	unrestored map[string][]*record
	// rebuilt holds the objects that are made from that state.
	rebuilt map[located]bool
	// fetched holds the data sources of that state.
	fetched map[config.Address]*state.Instance
	// hypothetical is set if the world only shows what the objects would be if they were made anew.
	hypothetical bool
	evaluated    eval.Memory
	applies      int
	writes       int
}

// NewWorld returns a world in which nothing has been applied.
func NewWorld(setting Setting) *World {
	return &World{
		setting: setting, state: map[config.Address]*record{}, secrets: textSet{},
		byProvider: map[string]*cluster.Cluster{}, byConnection: map[string]*cluster.Cluster{},
	}
}

// Notes returns what the clusters assumed, or could not simulate.
func (w *World) Notes() []cluster.Note {
	var notes []cluster.Note
	for _, c := range w.clusters {
		notes = append(notes, c.Notes()...)
	}
	return notes
}

// cluster takes a provider configuration whose connection is edited to a new one to reach the same cluster by other means.
func (w *World) cluster(inst *eval.Instance) *cluster.Cluster {
	c := cmp.Or(w.byConnection[inst.Connection], w.byProvider[inst.Provider])
	if c == nil {
		c = cluster.NewIn(w.setting.Kubernetes, w.setting.Surroundings)
		w.clusters = append(w.clusters, c)
	}
	if w.byProvider[inst.Provider] = c; inst.Connection != "" {
		w.byConnection[inst.Connection] = c
	}
	c.StandIns.Add(inst.Config)
	w.restoreAll(inst.Provider, c)
	return c
}

func (w *World) session(inst *eval.Instance) *resource.Session {
	c := w.cluster(inst)
	var client kube.Client = c
	if w.setting.Watcher != nil {
		client = watched{client, w.setting.Watcher}
	}
	return &resource.Session{Client: client, Settings: inst.ProviderConfig, StandIns: &c.StandIns, Source: inst.Source, Files: inst.Files}
}

func (w *World) progress(step string, done int) {
	if w.setting.Progress != nil {
		w.setting.Progress(step, done)
	}
}
