package simulate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/parallel"
	"github.com/tfkube/tfkube/translate/internal/provider"
	"github.com/tfkube/tfkube/translate/internal/provider/builtin"
	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/untyped"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/state"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// resumed is an instance of a real state.
type resumed struct {
	*state.Instance
	// managed is nil if no release in use has the type.
	managed resource.Managed
	// latest is the last that is known of the instance: the state or, in a plan, what
	// the refresh has made of it. It is nil if the refresh found the object gone.
	latest *value.Value
	// restored is set once a cluster has the object, or is known not to.
	restored bool
	// elsewhere is set if the exported objects are those of another cluster.
	elsewhere bool
}

// Resumes reports whether a story starts from the real state.
func (s Setting) Resumes() bool {
	return s.State != nil && (s.Explains || slices.ContainsFunc(s.State.Applied, isKubernetes))
}

// resume fills the state from the setting's, which prior has written. It reports whether that has a Kubernetes resource.
func (w *World) resume(ctx context.Context, prior, current *Stack) bool {
	file := w.setting.State
	if !w.setting.Resumes() {
		return false
	}
	instances := slices.DeleteFunc(slices.Clone(file.Applied), func(inst *state.Instance) bool { return !isKubernetes(inst) && inst.Type != builtin.TypeName })
	// A dependent has all the dependencies of what it depends on, and one more.
	slices.SortStableFunc(instances, func(a, b *state.Instance) int {
		return cmp.Or(cmp.Compare(len(a.DependsOn), len(b.DependsOn)), cmp.Compare(provider.Rank(a.Type), provider.Rank(b.Type)))
	})
	refreshed := map[state.Address]*state.ResourceChange{}
	if file.Plan != nil {
		for _, change := range file.Plan.Changes {
			refreshed[change.Address] = change
		}
	}
	w.unrestored = map[string][]*record{}
	for _, r := range parallel.Map(instances, 32, func(inst *state.Instance) *record {
		if made := refreshed[inst.Address]; made != nil && made.Forgets() && current.Config.Document() == file {
			return nil // a plan has no removed block, so it would be deleted
		}
		r := readRecord(file, inst, refreshed[inst.Address], prior.Provider, current.Provider)
		if r != nil && r.resumed.managed != nil && w.setting.HasDump() && ctx.Err() == nil {
			ref, _ := r.resumed.managed.Target(r.state)
			w.setting.Dump.Prepare(ref)
		}
		return r
	}) {
		if r == nil {
			continue
		}
		w.writes++
		r.provider = current.Config.Serving(r.provider)
		w.state[config.AddressOf(r.resumed.Address)], r.serial = r, w.writes
		w.unrestored[r.provider] = append(w.unrestored[r.provider], r)
		w.secrets.with(r.state.SensitiveTexts())
	}
	return true
}

func isUnpredicted(err error) bool { return errors.As(err, new(*resource.UnpredictedError)) }

func isKubernetes(inst *state.Instance) bool { return config.IsSimulated(inst.Provider, inst.Type) }

// readRecord reads an instance with the first release that has its type. It returns nil for a type that is not simulated.
func readRecord(file *state.File, inst *state.Instance, refreshed *state.ResourceChange, releases ...provider.Provider) *record {
	r := &record{dependsOn: inst.DependsOn, createsFirst: inst.CreateBeforeDestroy, resumed: &resumed{Instance: inst}}
	for _, p := range releases {
		var err error
		if r.release = p.Version(); inst.Type == builtin.TypeName {
			r.resumed.managed = builtin.Data{}
		} else if r.resumed.managed, err = p.Managed(inst.Type); isUnpredicted(err) {
			return nil
		}
		if err == nil {
			break
		}
	}
	if isKubernetes(inst) {
		r.provider = inst.Configuration
	}
	if r.resumed.managed == nil {
		return r
	}
	r.state = readActual(file, r.resumed.managed, inst.Attributes)
	if r.resumed.latest = r.state; refreshed != nil {
		r.resumed.latest = readActual(file, r.resumed.managed, refreshed.Before)
	}
	return r
}

// readActual converts the attributes of an instance in a real state or plan to a state of the simulation.
func readActual(file *state.File, managed resource.Managed, attributes *state.Attributes) *value.Value {
	read := markSensitiveFields(managed.Schema(), file.Conceal(attributes.Sparse(managed.Schema())))
	if concealer, ok := managed.(resource.Concealer); ok {
		read = concealer.Conceal(read)
	}
	return read
}

// concealObjects hides the data of each Secret that a data source holds whole.
func concealObjects(fetched *value.Value) *value.Value {
	return fetched.MapItems(func(_ value.Step, member *value.Value) *value.Value {
		return untyped.Conceal(member.MapItems(func(_ value.Step, item *value.Value) *value.Value { return untyped.Conceal(item) }))
	})
}

// attribute takes the configuration that a plan was made for as the one that wrote the state.
func (w *World) attribute(baseline *Plan) {
	for _, change := range baseline.steps {
		if r := w.state[*cmp.Or(change.Previous, &change.Address)]; r != nil && change.Instance != nil {
			r.former = &Former{change.Address, change.Instance.Config, baseline.Stack.Program}
		}
	}
}

// resume returns the real state of a change's instance, ready for the refresh.
func (p *planner) resume(change *Change, r *record) (*value.Value, error) {
	if !p.world.setting.Explains && config.IsKubernetes(r.resumed.Provider) && r.resumed.SchemaVersion > release.Load(p.Stack.Provider.Version()).SchemaVersion(change.Address.Type) {
		return nil, &resource.Error{
			Summary: "Resource instance managed by newer provider version",
			Detail:  fmt.Sprintf("A later release than %s wrote the state of this resource, and this one cannot read it.", p.Stack.Provider.Version()),
		}
	}
	p.world.restore(r, change.Cluster) // in case it is now written through another provider configuration
	namespace := r.state.Get("metadata").First().Get("namespace")
	for _, text := range slices.Concat(r.state.SensitiveTexts(), r.resumed.latest.SensitiveTexts()) {
		if text != namespace.Text() || namespace.Is(value.Sensitive) { // a token secret's data has its namespace
			p.Secrets = append(p.Secrets, text)
		}
	}
	change.Recorded = r.state
	if change.Instance != nil && !r.resumed.Typed {
		change.Recorded = withTypesOf(change.Instance.Config, r.state)
		if output := change.Recorded.Get(builtin.Output); change.Address.Type == builtin.TypeName {
			change.Recorded = change.Recorded.With(builtin.Output, withTypesOf(change.Instance.Config.Get(builtin.Input), output))
		}
	}
	return change.Recorded, nil
}

// withTypesOf takes a list for a tuple, or a map for an object, where the configuration does.
func withTypesOf(config, v *value.Value) *value.Value {
	if !config.Contains(value.Uniform) {
		return v
	}
	return v.MapItems(func(step value.Step, item *value.Value) *value.Value {
		return withTypesOf(config.Child(step), item)
	}).Mark(config.Marks() & value.Uniform)
}

// asFetched returns what a data source has read in the real state, where the simulated
// cluster has no answer, or only the part of one: a Secret without its data, or a list of
// what the simulation happens to hold. It returns nil if the arguments have changed since.
func (w *World) asFetched(inst *eval.Instance, block *schema.Block, read *value.Value, err error) *value.Value {
	if w.setting.State == nil {
		return nil
	}
	data := block.Field("data")
	lacksData := data != nil && data.Sensitive && read.Get("data").IsZero()
	surveys := inst.Config.Get("metadata").First().Get("name") == nil && !w.setting.HasDump()
	if !isUnpredicted(err) && (err != nil || !lacksData && !surveys) {
		return nil
	}
	if w.fetched == nil {
		w.fetched = map[config.Address]*state.Instance{}
		for _, recorded := range w.setting.State.Instances {
			w.fetched[config.AddressOf(recorded.Address)] = recorded
		}
	}
	recorded := w.fetched[inst.Address]
	if recorded == nil {
		return nil
	}
	fetched := w.setting.State.Conceal(recorded.Sparse(block))
	same := !fetched.Contains(value.StandIn)
	inst.Config.Walk(func(path value.Path, v *value.Value) bool {
		same = same && (v.Len() > 0 || v.IsZero() || v.Text() == fetched.At(path).Text())
		return same
	})
	if !same {
		return nil
	}
	return concealObjects(fetched)
}

// HasDump reports whether any object is described as existing.
func (s Setting) HasDump() bool { return s.Dump != nil }
