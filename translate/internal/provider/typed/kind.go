package typed

import (
	"slices"
	"strings"

	apischema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// kind is what the provider does with one resource type, over all releases.
// Only api is required.
type kind struct {
	api *kube.Kind
	// otherAPI returns the API version to use instead for a state, and for the
	// object that api has just returned, which may be nil. It returns nil to stay.
	otherAPI func(state *value.Value, found kube.Object) *kube.Kind

	// rules apply to the resource and to its data source, and the others to one of them.
	rules, resourceRules, dataRules []mapper.Rule

	// customize holds the type's own additions to a plan.
	customize []planRule

	// created runs after the object is created.
	created []step
	// put is set if an update sends a fresh object. Otherwise it patches the
	// labels and annotations, and then runs update.
	put    bool
	update []step
	// updated runs after the object is updated.
	updated []step

	// outlives reports whether a state stays although its object is gone.
	outlives func(v version.Version, state *value.Value) bool
	// discover adds to a state what a read cannot work out, on import and in a data source.
	discover      func(v version.Version, client kube.Client, found kube.Object, state *value.Value) (*value.Value, error)
	notImportable bool

	// specialize overrides whole calls, for a type that is not a plain object.
	specialize func(*managed) resource.Managed
}

// step is one thing that some releases do during a write.
type step struct {
	name string // says what happens
	in   version.Range
	do   func(*write) error
}

// planRule is one thing that some releases add to a plan.
type planRule struct {
	name string
	in   version.Range
	do   func(edit) (replace []value.Path, err error)
}

func api(gv apischema.GroupVersion, name string) *kube.Kind { return kube.Lookup(gv.WithKind(name)) }

func since(first string) version.Range        { return version.Since(first) }
func before(end string) version.Range         { return version.Before(end) }
func between(first, end string) version.Range { return version.Between(first, end) }

// commonRules hold for every kind.
func commonRules() []mapper.Rule {
	return slices.Concat(selectorRules(), []mapper.Rule{
		{Name: "settings of the provider's own", Do: mapper.StateOnly[any]("id", "timeouts",
			"wait_for_rollout", "wait_for_completion", "wait_for_load_balancer", "wait_until_bound", "target_state",
			"wait_for_default_service_account", "wait_for_service_account_token", "auto_approve")},
	})
}

// at returns the path of an attribute from its dotted name, through the first of each block.
func at(dotted string) value.Path {
	path := make(value.Path, 0, 2*strings.Count(dotted, ".")+1)
	for name := range strings.SplitSeq(dotted, ".") {
		if len(path) > 0 {
			path = append(path, value.Step{IsIndex: true})
		}
		path = append(path, value.Step{Key: name})
	}
	return path
}

// equals returns a condition on a block: that an attribute has a value.
func equals(name, text string) func(*value.Value) bool {
	return func(block *value.Value) bool { return block.Get(name).Text() == text }
}

// mayEqual is [equals], except that a stand-in may be anything.
func mayEqual(name, text string) func(*value.Value) bool {
	return func(block *value.Value) bool { return block.Get(name).Text() == text || block.Get(name).IsStandIn() }
}

// differs is the opposite of [equals].
func differs(name, text string) func(*value.Value) bool {
	return func(block *value.Value) bool { return block.Get(name).Text() != text }
}

// unlessEmpty returns v, or nil if v is a zero, which a state leaves out.
func unlessEmpty(v *value.Value) *value.Value {
	if v.IsZero() {
		return nil
	}
	return v
}

// keptIfAbsent leaves top-level attributes as the state has them if the object lacks them.
func keptIfAbsent[T any](name string, absent func(*T) bool) mapper.Effect {
	return mapper.AfterRead(func(obj *T, state *value.Value, s mapper.Scope) *value.Value {
		if absent(obj) {
			return state.With(name, withoutPending(s.Prior.Get(name)))
		}
		return state
	})
}

// withoutPending returns a planned value without what was left to the provider to fill in.
func withoutPending(v *value.Value) *value.Value {
	switch {
	case !v.HasPending():
		return v
	case v.IsUnknown():
		return nil
	case v.Kind() == value.KindList:
		return v.MapItems(func(_ value.Step, item *value.Value) *value.Value { return withoutPending(item) })
	}
	members := make([]value.Member, 0, v.Len())
	for key, member := range v.Members() {
		members = append(members, value.Member{Key: key, Value: withoutPending(member)})
	}
	return value.Map(members...)
}

// has returns a condition on a block: that an attribute is not zero.
func has(name string) func(*value.Value) bool {
	return func(block *value.Value) bool { return !block.Get(name).IsZero() }
}
