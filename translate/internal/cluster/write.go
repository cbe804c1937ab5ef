package cluster

import (
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/tfkube/tfkube/translate/internal/cluster/admission"
	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/defaults"
	"github.com/tfkube/tfkube/translate/internal/cluster/registry"
	"github.com/tfkube/tfkube/translate/internal/cluster/standin"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/cluster/validation"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

// serverActor is the actor of the steps that the API server itself takes.
const serverActor = "kube-apiserver"

// write is one request to store an object.
type write struct {
	kind *kube.Kind
	// object is the whole object that is asked for. old is nil on a create.
	object, old kube.Object
	operation   metav1.ManagedFieldsOperationType
	opts        kube.WriteOptions
	// mentioned is set for an apply to a crowded object. The entries that it does not name are as they were stored.
	mentioned func(name string) bool
}

// Create implements [kube.Client]. An object that was only assumed to exist gives way, and so does an export of the client's own.
func (c *Cluster) Create(obj kube.Object, opts kube.WriteOptions) (kube.Object, error) {
	kind, err := c.serve(obj.GetObjectKind().GroupVersionKind())
	if err != nil {
		return nil, err
	}
	if request, ok := obj.(*authenticationv1.TokenRequest); ok {
		return c.issueToken(kind, request, opts)
	}
	return c.write(write{kind: kind, object: obj, operation: metav1.ManagedFieldsOperationUpdate, opts: opts})
}

// Update implements [kube.Client].
func (c *Cluster) Update(obj kube.Object, opts kube.WriteOptions) (kube.Object, error) {
	kind, entry, err := c.find(kube.RefOf(obj))
	if err != nil {
		return nil, err
	}
	old, err := c.read(kind, entry)
	if err != nil {
		return nil, err
	}
	return c.write(write{kind: kind, object: obj, old: old, operation: metav1.ManagedFieldsOperationUpdate, opts: opts})
}

// write takes a request through every stage, and returns the object as it was stored.
func (c *Cluster) write(w write) (kube.Object, error) {
	r, err := c.decode(w)
	if err != nil {
		return nil, err
	}
	if err := c.admit(r); err != nil {
		return nil, err
	}
	obj := r.Object()
	if w.old == nil && c.isTaken(c.store.Entry(store.KeyOf(kube.RefOf(obj))), w.opts.Manager) {
		return nil, apierrors.NewAlreadyExists(w.kind.GroupResource(), obj.GetName())
	}
	if !w.opts.DryRun {
		c.commit(r)
	}
	return obj, nil
}

// decode makes the server's own copies of an object: as it was sent, and with its defaults.
func (c *Cluster) decode(w write) (*admission.Request, error) {
	sent, err := typedOrRefused(w.object)
	if err != nil {
		return nil, err
	}
	obj, err := c.receive(w.kind, sent, w.mentioned)
	if err != nil {
		return nil, err
	}
	if err := c.defaultCustom(obj, w.operation == metav1.ManagedFieldsOperationApply); err != nil {
		return nil, err
	}

	if sent == w.object && !w.opts.Given {
		sent = kube.Copy(sent)
	}
	steps := append(make([]Step, 0, 4),
		Step{Stage: Request, Actor: w.opts.Manager, Operation: w.operation, Object: sent},
		Step{Stage: Defaulting, Actor: serverActor, Object: obj})
	return &admission.Request{Kind: w.kind, Steps: steps, Old: w.old, StandInFields: standin.At(w.opts.StandInFields)}, nil
}

// DecodeAhead decodes an object of a built-in kind ahead of the request that will give it. Any goroutine may call it.
func (c *Cluster) DecodeAhead(sent kube.Object) {
	if kind := kube.Lookup(sent.GetObjectKind().GroupVersionKind()); kind != nil {
		if obj, err := c.receive(kind, sent, nil); err == nil {
			c.decoded.Store(sent, obj)
		}
	}
}

// receive is the part of decoding that depends on nothing in the cluster.
func (c *Cluster) receive(kind *kube.Kind, sent kube.Object, mentioned func(string) bool) (kube.Object, error) {
	if obj, ok := c.decoded.LoadAndDelete(sent); ok {
		return obj.(kube.Object), nil
	}
	obj, err := encoded(sent, mentioned)
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	if !kind.Namespaced {
		obj.SetNamespace("")
	} else if obj.GetNamespace() == "" {
		return nil, apierrors.NewBadRequest("an empty namespace may not be set during creation")
	}
	defaults.Apply(obj, c.version)
	return obj, nil
}

// defaultPatched fills in an object that a mutating policy has made.
func (c *Cluster) defaultPatched(obj kube.Object) error {
	defaults.Apply(obj, c.version)
	return c.defaultCustom(obj, true)
}

// encoded is [api.Encoded], which leaves as they are the entries that have been stored before.
func encoded(sent kube.Object, mentioned func(string) bool) (kube.Object, error) {
	if mentioned != nil {
		thin, restore := thinned(sent, mentioned)
		if obj, err := api.Encoded(thin); err != nil || restore(obj) {
			return obj, err
		}
	}
	return api.Encoded(sent)
}

// admit turns a decoded request into what would be stored, or refuses it.
func (c *Cluster) admit(r *admission.Request) error {
	if err := c.admission.Mutate(r); err != nil {
		return err
	}
	obj := r.Edit(Defaulting, serverActor)
	unallocated := r.StandInFields.Filter(registry.Prepare(c.store, r.Kind, obj, r.Old), &c.StandIns)
	errs := r.StandInFields.Filter(validation.Update(c.ctx, obj, r.Old, c.version), &c.StandIns)
	errs = append(errs, c.validateCustom(r)...)
	if len(errs) == 0 {
		errs = unallocated
	}
	if len(errs) > 0 {
		return apierrors.NewInvalid(r.Kind.GroupKind(), obj.GetName(), errs)
	}
	registry.Persist(obj, c.version)
	return c.admission.Validate(r)
}

// commit stores an admitted request, and shows it to the controllers.
func (c *Cluster) commit(r *admission.Request) *store.Entry {
	obj := r.Object()
	former := c.store.Entry(store.KeyOf(kube.RefOf(obj)))
	if _, ok := obj.(*corev1.Namespace); ok && r.Old == nil && r.Steps[0].Actor != existingManager {
		c.created[obj.GetName()] = former == nil || former.Source == store.Assumed
	}
	if former != nil && r.Old == nil {
		if former.Source == store.Assumed {
			obj.SetUID(former.Object().GetUID()) // others may refer to it already
		}
		c.store.Remove(former)
	}
	c.store.Stamp(obj)
	entry := c.store.Append(r.Steps...)
	entry.StandInFields = r.StandInFields
	if entry.Source != store.Assumed {
		c.store.SetNotes(entry, r.Notes)
	}
	c.controllers.Reconcile(entry)
	return entry
}
