package simulate

import (
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/cluster/platform"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/check"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// plainTexts mean nothing to the provider or the server. A field that takes none of them is a choice, a number or a flag.
var plainTexts = []string{"sample-a", "c2FtcGxl", "/sample", `{"a":"b"}`, "192.0.2.7", "192.0.2.0/24", "* * * * *"}

// loadedTexts are respelled, dropped, defaulted, reordered or hidden in some field.
var loadedTexts = []string{
	"", "0", "0.5", "0044", "None", "cpu", "kube-api-access-bcdfg", "default-token-bcdfg", "node.kubernetes.io/not-ready",
}

// A passage is what becomes of a value in a field.
type passage uint8

const (
	invalid passage = iota // it is refused for its form
	intact                 // it is stored and read back as it is, and nothing else comes of it
	altered
)

// A trial tries values in one attribute of an instance, in a cluster of its own.
type trial struct {
	scratch Change
	path    value.Path
	field   *schema.Field
	// target is the object as the stand-in names it, and quiet says whether the plan after its apply is empty.
	target kube.Ref
	quiet  bool
}

// tryValues returns intact if every valid value is, and invalid if none could be tried.
func tryValues(setting Setting, change *Change, path value.Path) passage {
	surroundings := setting.Surroundings
	surroundings.Platform = platform.Set{} // the story's own cluster says whether a writer reads the field
	c := cluster.NewIn(setting.Kubernetes, surroundings)
	t := &trial{
		scratch: Change{Type: change.Type, Cluster: c, Session: &resource.Session{Client: c, Settings: change.Session.Settings}},
		path:    path, field: change.Type.Schema().FieldAt(path),
	}
	inst := change.Instance
	state, next, err := t.roundTrip(inst)
	if err != nil {
		return invalid
	}
	t.target, _ = change.Type.Target(state)
	t.quiet = next.Action == plan.NoOp

	verdict := invalid
	for _, text := range plainTexts {
		if verdict = t.try(inst, text); verdict != invalid {
			break
		}
	}
	if verdict == intact && slices.ContainsFunc(loadedTexts, func(text string) bool { return t.try(inst, text) == altered }) {
		return altered
	}
	return verdict
}

func (t *trial) try(inst *eval.Instance, text string) passage {
	sample, leaf := value.String(text), t.path
	if t.field.IsCollection() && t.path.Last().Key == t.field.Name {
		if sample, leaf = value.List(sample), t.path.Index(0); t.field.Type == schema.Map {
			sample, leaf = value.Map(value.Member{Key: "sample", Value: sample.First()}), t.path.Key("sample")
		}
	}
	tried := &eval.Instance{Address: inst.Address, Config: inst.Config.WithAt(t.path, sample), Lifecycle: inst.Lifecycle}
	state, next, err := t.roundTrip(tried)
	if errors.Is(err, errInvalid) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) {
		return invalid
	}
	if err != nil {
		return altered
	}
	target, _ := t.scratch.Type.Target(state)
	if target != t.target || t.quiet && next.Action != plan.NoOp || !t.field.WriteOnly && !holds(state, leaf, text) {
		return altered
	}
	return intact
}

var errInvalid = errors.New("the provider refuses the value")

// roundTrip creates an instance, reads it, plans it again, and deletes it.
func (t *trial) roundTrip(inst *eval.Instance) (state *value.Value, next plan.Change, err error) {
	c := t.scratch
	c.Instance = inst
	if len(check.Config(c.Type.Schema(), inst.Config)) > 0 {
		return nil, next, errInvalid
	}
	created, err := c.plan(nil, false)
	creation := resource.ApplyInput{Planned: created.After, Config: inst.Config}
	if err == nil {
		_, err = c.Type.Request(c.Session, creation, nil)
	}
	if err != nil {
		return nil, next, errInvalid
	}
	applied, err := c.Type.Apply(c.Session, creation)
	if applied != nil {
		defer func() { _ = c.Type.Delete(c.Session, applied) }() // one that stays fails the next try
	}
	if err != nil {
		return nil, next, err
	}
	applied = c.settler().settle(applied, inst.Config)
	if state, err = c.Type.Read(c.Session, applied); err != nil || state == nil {
		return nil, next, errors.Join(err, errors.New("the object is not read back"))
	}
	state = c.settler().settle(state, applied)
	next, err = c.plan(state, false)
	return state, next, err
}

// holds reports whether a state has text at path. Any item of a list will do, since a set's are reordered.
func holds(state *value.Value, path value.Path, text string) bool {
	switch {
	case state.Held() != nil:
		return holds(state.Held(), path, text)
	case len(path) == 0 || state.Len() == 0:
		return state.Text() == text
	case path[0].IsIndex:
		return slices.ContainsFunc(state.Items(), func(item *value.Value) bool { return holds(item, path[1:], text) })
	}
	return holds(state.Get(path[0].Key), path[1:], text)
}
