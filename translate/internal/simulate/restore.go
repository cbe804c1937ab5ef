package simulate

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/state"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// restoreAll puts in a cluster the objects that a real state has for a provider
// configuration, and those for which it names none.
func (w *World) restoreAll(name string, c *cluster.Cluster) {
	if len(w.unrestored[name])+len(w.unrestored[""]) == 0 {
		return
	}
	records := slices.Concat(w.unrestored[name], w.unrestored[""])
	if w.exportIsOfAnother(records) {
		for _, r := range records {
			r.resumed.elsewhere = true
		}
	}
	delete(w.unrestored, name)
	delete(w.unrestored, "")
	// A custom object needs its definition, and a patch its target.
	slices.SortStableFunc(records, func(a, b *record) int { return a.restoreRank() - b.restoreRank() })
	for _, r := range records {
		w.restore(r, c)
	}
}

// exportIsOfAnother reports whether the exported objects are those of another provider
// configuration's cluster: there is another, and not one of these records has its object among them.
func (w *World) exportIsOfAnother(records []*record) bool {
	own := map[string]bool{}
	for _, r := range records {
		own[r.resumed.Configuration] = true
	}
	several := slices.ContainsFunc(w.setting.State.Applied, func(inst *state.Instance) bool {
		return isKubernetes(inst) && !own[inst.Configuration]
	})
	return several && !slices.ContainsFunc(records, func(r *record) bool {
		if r.resumed.managed == nil {
			return false
		}
		ref, _ := r.resumed.managed.Target(r.state)
		exported := w.setting.Dump.Object(ref)
		return exported != nil && (uidOf(r.state) == "" || uidOf(r.state) == exported.GetUID())
	})
}

func uidOf(state *value.Value) types.UID {
	return types.UID(cmp.Or(state.Get("metadata").First().Get("uid"), state.Get("uid")).Text())
}

func (r *record) restoreRank() int {
	if _, defines := r.resumed.managed.(resource.Definer); defines {
		if ref, _ := r.resumed.managed.Target(r.state); ref.Kind == "CustomResourceDefinition" {
			return -1
		}
	}
	return provider.Rank(r.resumed.Type)
}

// restore gives an instance of a real state its object: the one that was exported
// or, where the export does not tell, one that is rebuilt from the state.
func (w *World) restore(r *record, c *cluster.Cluster) {
	from := r.resumed
	if from.restored || from.managed == nil {
		return
	}
	from.restored = true
	ref, ok := from.managed.Target(r.state)
	if !ok {
		return
	}
	session := &resource.Session{Client: c}
	request := func() resource.Request {
		request, _ := from.managed.Request(session, resource.ApplyInput{Planned: from.latest, Config: from.latest}, nil)
		return request // which is empty for a state that cannot be sent
	}
	switch {
	case from.latest == nil:
		if sent, _ := from.managed.Request(session, resource.ApplyInput{Planned: r.state, Config: r.state}, nil); !sent.Partial {
			c.Forget(ref)
		}
		return
	case !from.elsewhere && c.Adopt(ref) && !w.rebuilt[located{ref, c}]:
		if c.Withheld(ref) {
			c.RestoreData(ref, request().Object)
		}
	case !from.elsewhere && c.Covers(ref) && w.setting.State.Plan == nil:
		return // it has been deleted
	default:
		r.guess = w.rebuild(from, request(), located{ref, c})
	}
	if applier, ok := from.managed.(resource.ServerSide); ok && applier.Manager(from.latest) != "" {
		if applied := request().Object; applied != nil {
			c.Claim(ref, applied, applier.Manager(from.latest))
		}
	}
}

// located names an object in a cluster.
type located struct {
	kube.Ref
	cluster *cluster.Cluster
}

func (w *World) rebuild(from *resumed, request resource.Request, at located) *guess {
	session, obj := &resource.Session{Client: at.cluster}, request.Object
	mirror, mirrors := from.managed.(resource.Mirror)
	if mirrors {
		obj, _ = mirror.Mirrored(session, from.latest)
	}
	if _, patches := from.managed.(resource.ServerSide); obj != nil && (!patches || !request.Partial) {
		obj.SetNamespace(at.Namespace)
		obj.SetName(at.Name)
		obj.SetUID(uidOf(from.latest))
		at.cluster.Restore(obj)
		if w.rebuilt == nil {
			w.rebuilt = map[located]bool{}
		}
		w.rebuilt[at] = true
	}
	_, err := at.cluster.Get(at.Ref)
	return &guess{actual: from.latest, absent: err != nil, exact: mirrors && err == nil}
}

// guess relates a rebuilt object to the real one. A state does not have all of
// an object, and a request does not carry all of a state, so the two read differently.
type guess struct {
	// actual is the state of the real object, and read that of the rebuilt one, once it has been read.
	actual, read *value.Value
	// absent is set if there is too little to rebuild the object from.
	absent bool
	// exact is set if the state has all of the object, so that nothing needs correcting.
	exact bool
}

// Rebuilt reports whether the instance's object is not among those that were exported, and is made from a real state.
func (c *Change) Rebuilt() bool { return c.latestGuess() != nil }

func (c *Change) latestGuess() *guess {
	if c.Applied.Final != nil {
		return c.Applied.guess
	}
	return c.guess
}

// startRead refreshes a state.
func (c *Change) startRead(state *value.Value) resource.Rest {
	g := c.guess
	if g == nil || g.exact {
		return resource.StartRead(c.Type, c.Session, state)
	}
	if c.Recorded != nil {
		state = g.actual
	}
	rest := resource.StartRead(c.Type, c.Session, state)
	return func() (*value.Value, error) { return c.correctRead(state, rest) }
}

func (c *Change) correctRead(state *value.Value, rest resource.Rest) (*value.Value, error) {
	g := c.guess
	read, err := rest()
	switch {
	case isUnpredicted(err):
		return nil, err
	case g.absent:
		return state, nil
	case read == nil || err != nil:
		return nil, err
	case g.read == nil:
		c.guess = &guess{actual: state, read: read}
		return state, nil
	}
	return corrected(read, g.read, g.actual, g.actual), nil
}

// startWrite creates or updates the instance's object. The rest returns its new state.
func (c *Change) startWrite() (resource.Rest, error) {
	g := c.Applied.guess
	if g != nil && g.absent {
		return nil, &resource.UnpredictedError{Reason: "The object that it changes is neither in the state nor among those of the cluster."}
	}
	rest, err := resource.StartApply(c.Type, c.Session, *c.Applied.Final)
	if g == nil || g.exact || err != nil {
		return rest, err
	}
	return func() (*value.Value, error) {
		state, err := rest()
		if err != nil {
			return state, err
		}
		if _, isText := c.Type.(resource.Textual); isText {
			c.Applied.guess = &guess{exact: true} // its state has only fingerprints of the object, and those are all new
			return state, nil
		}
		c.Applied.guess = &guess{actual: corrected(state, g.read, g.actual, c.Applied.Final.Planned), read: state}
		return c.Applied.guess.actual, nil
	}, nil
}

// corrected returns what was read now, with the real values where neither the object nor the plan has changed anything.
func corrected(now, before, actual, planned *value.Value) *value.Value {
	switch {
	case value.Equal(now, before) && (value.Equal(planned, actual) || planned.IsZero() && actual.IsZero()):
		return actual
	case now.Kind() == value.KindList && now.Len() == before.Len() && now.Len() == actual.Len():
		return now.MapItems(func(step value.Step, item *value.Value) *value.Value {
			return corrected(item, before.Child(step), actual.Child(step), planned.Child(step))
		})
	case now.Kind() != value.KindMap:
		return now
	}
	merged := now
	for _, key := range slices.Concat(now.Keys(), actual.Keys()) {
		if member := corrected(now.Get(key), before.Get(key), actual.Get(key), planned.Get(key)); member != merged.Get(key) {
			merged = merged.With(key, member)
		}
	}
	return merged
}
