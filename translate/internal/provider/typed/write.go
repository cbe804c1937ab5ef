package typed

import (
	"cmp"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// fieldManager is what a server takes from the provider's user agent.
const fieldManager = "HashiCorp"

// edit is a prior state, which is nil on create, and the state planned from it.
type edit struct {
	block          *schema.Block
	prior, planned *value.Value
}

// was and is return an attribute, named as for [at], before and after the edit.
func (e edit) was(dotted string) *value.Value { return e.prior.At(at(dotted)) }
func (e edit) is(dotted string) *value.Value  { return e.planned.At(at(dotted)) }

// changes reports whether the provider sees a change in an attribute. To it,
// a value that is still unknown is a zero.
func (e edit) changes(dotted string) bool {
	path := at(dotted)
	field := e.block.FieldAt(path)
	return field != nil && field.Name == path[len(path)-1].Key &&
		!plan.Same(field, e.prior.At(path), withoutPending(e.planned.At(path)))
}

// write is one create or update.
type write struct {
	edit
	managed *managed
	session *resource.Session
	// object is the request while it is built, and the server's answer after that.
	object kube.Object
	// state is the planned state, with what the steps have learned.
	state *value.Value
	// sent is as in a [resource.ApplyInput].
	sent *resource.Request
	// unread is set if the provider returns without reading the object back.
	unread bool
	// stalled is set if the provider is waiting for pods that the server refuses.
	stalled error
}

func (m *managed) newWrite(s *resource.Session, change resource.ApplyInput) *write {
	return &write{edit: edit{m.block, change.Prior, m.withWriteOnly(change)}, managed: m, session: s, state: change.Planned, sent: change.Sent}
}

// Apply implements [resource.Managed].
func (m *managed) Apply(s *resource.Session, change resource.ApplyInput) (*value.Value, error) {
	return resource.Finish(m.startApply(s, change))
}

func (m *managed) startApply(s *resource.Session, change resource.ApplyInput) (resource.Rest, error) {
	w := m.newWrite(s, change)
	send, after := w.create, m.created
	if change.Prior != nil {
		send, after = w.update, m.updated
	}
	if err := send(); err != nil {
		return resource.Done(nil, nil), err
	}
	rest, err := w.finish(after)
	if err != nil || w.stalled == nil {
		return rest, err
	}
	state, err := rest() // if the read fails, there is no wait
	return resource.Done(state, nil), cmp.Or(err, w.stalled)
}

func (w *write) create() (err error) {
	sent := cmp.Or(w.sent, &resource.Request{})
	if sent.Object == nil {
		if sent.Object, err = w.managed.expand(w.session, nil, w.planned, nil); err != nil {
			return err
		}
	}
	w.object = sent.Object
	return w.send(w.session.Client.Create)
}

func (w *write) update() (err error) {
	if w.managed.put {
		w.object, err = w.managed.expand(w.session, w.prior, w.planned, nil)
	} else {
		err = w.patchStored(w.managed.update)
	}
	if err != nil {
		return err
	}
	return w.send(w.session.Client.Update)
}

// patchStored builds the request from the stored object.
func (w *write) patchStored(steps []step) error {
	stored, err := w.managed.get(w.session, w.state)
	if err != nil {
		return err
	}
	w.object = kube.Copy(stored)
	if err := changedKeys("metadata.annotations", "metadata.labels")(w); err != nil {
		return err
	}
	return w.run(steps)
}

func (w *write) send(request func(kube.Object, kube.WriteOptions) (kube.Object, error)) (err error) {
	if w.object, err = request(w.object, kube.WriteOptions{Manager: fieldManager, Given: true, StandInFields: w.standInFields()}); err != nil {
		return err
	}
	w.state = w.state.With("id", w.managed.idOf(w.object))
	return nil
}

// standInFields returns the fields of the object that stand-ins go to.
func (w *write) standInFields() (fields []value.Path) {
	if !w.planned.Contains(value.StandIn) {
		return nil
	}
	var links []resource.Link
	_, _ = w.managed.expand(w.session, w.prior, w.planned, &links) // a part that fails is one that is not sent
	for _, link := range links {
		if link.Value.Is(value.StandIn) {
			fields = append(fields, link.Field)
		}
	}
	return fields
}

func (w *write) run(steps []step) error {
	for _, s := range steps {
		if s.in.Holds(w.managed.release) {
			if err := s.do(w); err != nil {
				return err
			}
		}
	}
	return nil
}

// finish runs the steps that follow the request, and starts to read the new state.
func (w *write) finish(steps []step) (resource.Rest, error) {
	if err := w.run(steps); err != nil || w.unread {
		return resource.Done(withoutPending(w.state), nil), err
	}
	stored, err := w.stored()
	switch {
	case apierrors.IsNotFound(err):
		stored = w.object // the provider reads before a controller can delete
	case err != nil:
		return resource.Done(withoutPending(w.state), nil), err
	}
	read := w.managed.readFrom(w.session, stored, w.state)
	return func() (*value.Value, error) {
		state, err := read()
		if state == nil {
			state = withoutPending(w.state)
		}
		return state, err
	}, nil
}

// stored returns the written object as the controllers have left it.
func (w *write) stored() (kube.Object, error) { return w.session.Client.Get(kube.RefOf(w.object)) }

func (w *write) context() mapper.Context {
	return mapper.Context{State: w.prior, Settings: w.session.Settings}
}

// patch replaces the field of the request that an attribute is bound to.
func (w *write) patch(dotted string) error {
	return w.managed.mapper.Patch(w.block, w.planned, w.object, w.context(), at(dotted))
}

// changed returns a step that replaces the field of each attribute that changes.
func changed(attributes ...string) func(*write) error { return changedIn("", attributes...) }

// changedInSpec is [changed] for attributes of the spec block.
func changedInSpec(attributes ...string) func(*write) error { return changedIn("spec.", attributes...) }

func changedIn(prefix string, attributes ...string) func(*write) error {
	return func(w *write) error {
		for _, name := range attributes {
			if w.resends(prefix + name) {
				if err := w.patch(prefix + name); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

var resendsSets = before("2.8.0")

// resends reports whether an update sends an attribute. The SDK of old releases
// takes blocks that hold a set to have changed, even if they are as they were.
func (w *write) resends(dotted string) bool {
	if changes := w.changes(dotted); changes || !resendsSets.Holds(w.managed.release) {
		return changes
	}
	w.managed.consultWholeSchema()
	return holdsSet(w.block.FieldAt(at(dotted)), w.is(dotted))
}

// holdsSet reports whether a block of a list, or a block inside one, has a field that is a set, even an empty one.
func holdsSet(field *schema.Field, blocks *value.Value) bool {
	if field == nil || field.Type != schema.List || field.Block == nil {
		return false
	}
	return slices.ContainsFunc(blocks.Items(), func(block *value.Value) bool {
		return block.Len() > 0 && slices.ContainsFunc(field.Block.Fields, func(inner *schema.Field) bool {
			return inner.Type == schema.Set || holdsSet(inner, block.Get(inner.Name))
		})
	})
}

// changedKeys returns a step that patches maps key by key.
func changedKeys(attributes ...string) func(*write) error {
	return func(w *write) error {
		for _, name := range attributes {
			if w.changes(name) {
				if err := w.managed.mapper.PatchEntries(w.block, w.planned, w.object, w.context(), at(name)); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

func wholeSpec() step { return step{name: "a changed spec is replaced whole", do: changed("spec")} }
