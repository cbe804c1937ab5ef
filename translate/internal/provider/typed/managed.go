package typed

import (
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// binding is a kind with the schema and the rules of one release.
type binding struct {
	*kind
	typeName      string
	release       version.Observed
	block         *schema.Block
	mapper        *mapper.Mapper
	consulted     *consulted
	schemaVersion int
	hasIdentity   bool
}

// Schema implements [resource.Managed] and [resource.Data].
func (b *binding) Schema() *schema.Block { return b.block }

func (b *binding) apiFor(state *value.Value, found kube.Object) *kube.Kind {
	if b.otherAPI != nil {
		if other := b.otherAPI(state, found); other != nil {
			return other
		}
	}
	return b.api
}

func (b *binding) flatten(s *resource.Session, obj kube.Object, state *value.Value) (*value.Value, error) {
	return b.mapper.Flatten(b.block, obj, mapper.Context{State: state, Settings: s.Settings, StandIns: s.StandIns})
}

// idOf returns the id that stands for an object in a state.
func (b *binding) idOf(obj kube.Object) *value.Value {
	if b.api.Namespaced {
		return value.String(obj.GetNamespace() + "/" + obj.GetName())
	}
	return value.String(obj.GetName())
}

// managed is a resource type that stands for one stored object.
type managed struct{ binding }

// keepsMissing is the one release whose reads never notice that an object is gone.
var keepsMissing = between("2.0.0", "2.0.2")

func newBinding(k *kind, r *release.Release, typeName string, block *schema.Block, rules []mapper.Rule) binding {
	return binding{kind: k, typeName: typeName, release: r.Number(), block: block, mapper: mapper.New(r.Number(), rules), consulted: &consulted{}}
}

func newManaged(r *release.Release, typeName string) *managed {
	k := kindOf(typeName)
	if k == nil {
		return nil
	}
	m := &managed{newBinding(k, r, typeName, r.Resource(typeName), slices.Concat(commonRules(), k.rules, k.resourceRules, metadataRules(version.Range{})))}
	m.schemaVersion, m.hasIdentity = r.SchemaVersion(typeName), r.HasIdentity(typeName)
	return m
}

func (m *managed) specialized() resource.Managed {
	if m.specialize != nil {
		return m.specialize(m)
	}
	return plain{m}
}

// plain is a type that overrides no call. It implements [resource.Staged].
type plain struct{ *managed }

func (p plain) StartRead(s *resource.Session, state *value.Value) resource.Rest {
	return p.startRead(s, state)
}

func (p plain) StartApply(s *resource.Session, change resource.ApplyInput) (resource.Rest, error) {
	return p.startApply(s, change)
}

// Plan implements [resource.Managed].
func (m *managed) Plan(_ *resource.Session, prior, config *value.Value) (*value.Value, []value.Path, error) {
	if prior != nil && config.HasPending() {
		m.consultWholeSchema()
	}
	var customize plan.Customize
	if len(m.customize) > 0 {
		customize = m.customizePlan
	}
	// Like an identity, a setting that the state lacks makes the SDK look on, and find edited timeouts.
	if m.hasIdentity || m.lacksSetting(prior, config) {
		return plan.SDKWithIdentity(m.block, prior, config, customize)
	}
	return plan.SDK(m.block, prior, config, customize)
}

// lacksSetting reports whether a state is as an import left it, without a setting that the plan has.
func (m *managed) lacksSetting(prior, config *value.Value) bool {
	return config.Get("timeouts") != nil && slices.ContainsFunc(m.block.Fields, func(field *schema.Field) bool {
		return isWait(field) && prior.Get(field.Name) != nil && prior.Get(field.Name).IsNull() && (field.Default != nil || config.Get(field.Name) != nil)
	})
}

func isWait(field *schema.Field) bool { return strings.HasPrefix(field.Name, "wait_") }

func (m *managed) customizePlan(prior, planned *value.Value) (replace []value.Path, err error) {
	if prior != nil && prior != planned {
		m.consultWholeSchema()
	}
	for _, rule := range m.customize {
		if !rule.in.Holds(m.release) {
			continue
		}
		more, err := rule.do(edit{m.block, prior, planned})
		if err != nil {
			return nil, err
		}
		replace = append(replace, more...)
	}
	return replace, nil
}

// Target implements [resource.Managed].
func (m *managed) Target(state *value.Value) (kube.Ref, bool) {
	ref, id := kube.Ref{GroupVersionKind: m.apiFor(state, nil).GroupVersionKind}, state.Get("id").Text()
	if !m.api.Namespaced {
		ref.Name = id
		return ref, id != ""
	}
	var ok bool
	ref.Namespace, ref.Name, ok = strings.Cut(id, "/")
	if !strings.Contains(ref.Name, "/") {
		return ref, ok
	}
	metadata := state.Get("metadata").First()
	if !state.Get("id").IsStandIn() && id != metadata.Get("namespace").Text()+"/"+metadata.Get("name").Text() {
		return ref, false
	}
	// The id is a stored object's, and the expression in a stand-in may hold slashes.
	if namespace, name, found := strings.Cut(id, ")/"); found && strings.HasPrefix(id, "(") {
		ref.Namespace, ref.Name = namespace+")", name
	}
	return ref, ok
}

// get returns the object that a state stands for.
func (m *managed) get(s *resource.Session, state *value.Value) (kube.Object, error) {
	ref, ok := m.Target(state)
	if !ok {
		return nil, &resource.Error{Summary: fmt.Sprintf("Unexpected ID format (%q), expected %q.", state.Get("id").Text(), "namespace/name")}
	}
	return s.Client.Get(ref)
}

// Read implements [resource.Managed].
func (m *managed) Read(s *resource.Session, state *value.Value) (*value.Value, error) {
	return m.startRead(s, state)()
}

func (m *managed) startRead(s *resource.Session, state *value.Value) resource.Rest {
	obj, err := m.get(s, state)
	switch {
	case apierrors.IsNotFound(err) && (keepsMissing.Holds(m.release) || m.outlives != nil && m.outlives(m.release, state)):
		return resource.Done(state, nil)
	case apierrors.IsNotFound(err):
		return resource.Done(nil, nil)
	case err != nil:
		return resource.Done(nil, err)
	}
	return m.readFrom(s, obj, state)
}

func (m *managed) readFrom(s *resource.Session, obj kube.Object, state *value.Value) resource.Rest {
	if ref, other := kube.RefOf(obj), m.apiFor(state, obj); other.GroupVersionKind != ref.GroupVersionKind {
		ref.GroupVersionKind = other.GroupVersionKind
		converted, err := s.Client.Get(ref)
		if err != nil {
			return resource.Done(nil, err)
		}
		return func() (*value.Value, error) { return m.flatten(s, converted, state) }
	}
	return func() (*value.Value, error) { return m.flatten(s, obj, state) }
}

// Delete implements [resource.Managed].
func (m *managed) Delete(s *resource.Session, state *value.Value) error {
	ref, ok := m.Target(state)
	if !ok {
		return nil
	}
	return s.Client.Delete(ref)
}

var importsEmptyTimeouts = before("2.25.0")

// Import implements [resource.Managed].
func (m *managed) Import(s *resource.Session, id string) (*value.Value, error) {
	if m.consultWholeSchema(); m.notImportable {
		return nil, &resource.Error{Summary: fmt.Sprintf("resource %s doesn't support import", m.typeName)}
	}
	state := value.Map(value.Member{Key: "id", Value: value.String(id)})
	if m.block.Field("timeouts") != nil && importsEmptyTimeouts.Holds(m.release) {
		state = state.With("timeouts", value.Map())
	}
	for _, field := range m.block.Fields {
		if isWait(field) {
			state = state.With(field.Name, value.Null())
		}
	}
	obj, err := m.get(s, state)
	switch {
	case err != nil:
		return nil, err
	case m.discover != nil:
		return m.discover(m.release, s.Client, obj, state)
	default:
		return state, nil
	}
}

// Request implements [resource.Managed].
func (m *managed) Request(s *resource.Session, change resource.ApplyInput, links *[]resource.Link) (resource.Request, error) {
	if links == nil && change.Sent != nil && change.Sent.Object != nil {
		return *change.Sent, nil
	}
	obj, err := m.expand(s, nil, m.withWriteOnly(change), links)
	return resource.Request{Object: obj}, err
}

func (m *managed) expand(s *resource.Session, prior, planned *value.Value, links *[]resource.Link) (kube.Object, error) {
	obj := m.apiFor(planned, nil).New()
	if err := m.mapper.Expand(m.block, planned, obj, mapper.Context{State: prior, Settings: s.Settings}, links); err != nil {
		return nil, err
	}
	return obj, nil
}

// withWriteOnly returns the planned state with the attributes that only the configuration has.
func (m *managed) withWriteOnly(change resource.ApplyInput) *value.Value {
	planned := change.Planned
	for _, field := range m.block.Fields {
		if field.WriteOnly && change.Config.Get(field.Name) != nil {
			planned = planned.With(field.Name, change.Config.Get(field.Name))
		}
	}
	return planned
}
