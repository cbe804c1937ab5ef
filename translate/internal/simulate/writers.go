package simulate

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/cluster/platform"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// presumeUnpredicted shows the writers the objects that have no definition here. A ScaledObject is usually one.
func (a *applier) presumeUnpredicted() {
	for _, change := range a.plan.Changes {
		if !change.Unpredicted || change.Instance == nil {
			continue
		}
		creation, _ := change.Creation() // it is the configuration itself
		if request, err := change.Type.Request(change.Session, creation, nil); err == nil && request.Object != nil {
			change.Cluster.Presume(request.Object)
		}
	}
}

// Foresight is a change that a plan will have once a suspected writer has acted.
type Foresight struct {
	Change *Change
	Writer *platform.Writer
	// Attributes are those that the plan would put back.
	Attributes []value.Path
	// Ignorable is set if ignoring their changes is enough to leave the plan as it was.
	Ignorable bool
}

// Foresee asks of each instance of the shown plan what a write that is likely, but not certain, would add to the next.
func (s *Story) Foresee() (foreseen []Foresight) {
	if s.Failed() || s.Shown.Failed() {
		return nil
	}
	for _, change := range s.Shown.Changes {
		if change.Instance == nil || change.Applied.State == nil || change.Unpredicted {
			continue
		}
		ref, ok := change.Type.Target(change.Applied.State)
		if !ok {
			continue
		}
		for _, suspicion := range change.Cluster.Suspicions(ref) {
			if foresight := change.foresee(suspicion); len(foresight.Attributes) > 0 {
				foreseen = append(foreseen, foresight)
			}
		}
	}
	return foreseen
}

func (c *Change) foresee(suspicion cluster.Suspicion) Foresight {
	written := supposing{c.Cluster, suspicion.Object}
	differences := c.differencesThrough(written, nil)
	if len(differences) == 0 {
		return Foresight{}
	}
	anyway := c.differencesThrough(c.Cluster, nil)
	isOld := func(path value.Path) bool { return slices.ContainsFunc(anyway, path.Overlaps) }
	added := slices.DeleteFunc(differences, isOld)
	return Foresight{c, suspicion.Writer, added, len(slices.DeleteFunc(c.differencesThrough(written, added), isOld)) == 0}
}

// differencesThrough refreshes an applied instance through a client, and returns what a plan would then change.
func (c *Change) differencesThrough(client kube.Client, alsoIgnored []value.Path) []value.Path {
	session, inst, ignoring := *c.Session, *c.Instance, *c
	inst.Lifecycle.IgnoreChanges, ignoring.Instance = slices.Concat(inst.Lifecycle.IgnoreChanges, alsoIgnored), &inst
	session.Client = client
	refreshed, err := c.Type.Read(&session, c.Applied.State)
	if refreshed == nil || err != nil {
		return nil
	}
	planned, err := ignoring.plan(c.settler().settle(refreshed, c.Applied.State), false)
	if err != nil || planned.Action == plan.NoOp {
		return nil
	}
	return plan.Differences(c.Type.Schema(), planned.Before, planned.After)
}

// supposing is a cluster in which one object reads as another.
type supposing struct {
	*cluster.Cluster
	object kube.Object
}

// Get implements [kube.Client].
func (s supposing) Get(ref kube.Ref) (kube.Object, error) {
	if ref == kube.RefOf(s.object) {
		return s.object, nil
	}
	return s.Cluster.Get(ref)
}
