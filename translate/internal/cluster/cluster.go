// Package cluster is a Kubernetes API server in memory, with the default
// admission plugins and controllers of the version that it is asked to be.
//
// A write passes through the same stages as on a real server: defaulting,
// mutating admission, the registry's own preparation, validation, validating
// admission, and then the controllers. Each stage that changes the object leaves
// a [Step] in its history, from which [Origins] tells who set each field.
//
// The package knows nothing of Terraform. A [Cluster] is not safe for concurrent use, except where a method says so.
package cluster

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/tfkube/tfkube/translate/internal/cluster/admission"
	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/controller"
	"github.com/tfkube/tfkube/translate/internal/cluster/expression"
	"github.com/tfkube/tfkube/translate/internal/cluster/invent"
	"github.com/tfkube/tfkube/translate/internal/cluster/quota"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

type (
	// Stage is a part of the server that writes to an object.
	Stage = store.Stage
	// Step is an object as one actor left it.
	Step = store.Step
	// Note is something that a user should know about a prediction.
	Note = store.Note
)

// The stages, in the order in which a write meets them.
const (
	Request    = store.Request
	Defaulting = store.Defaulting
	Admission  = store.Admission
	Controller = store.Controller
)

// Cluster is one simulated cluster.
type Cluster struct {
	// StandIns holds those that requests may carry. The caller adds them before it sends one.
	StandIns value.StandIns

	ctx          context.Context
	version      version.Version
	existing     []kube.Object
	surroundings Surroundings
	// decoded maps the objects of [Cluster.DecodeAhead] to what they decode to.
	decoded sync.Map

	// The rest is set up by the first request.
	store       *store.Store
	admission   *admission.Chain
	controllers *controller.Manager
	listed      map[schema.GroupKind]bool // the kinds that existing has objects of
	announced   map[store.Key]bool
	created     map[string]bool // the namespaces that the client has made, and that were not there before

	shared   bool
	yielding Yielding

	// presumed holds the objects of unsimulated kinds that the last apply has written, and presuming those of this one.
	presumed, presuming *store.Store
	// settled is set from the end of an apply until the writers have acted.
	settled bool
	// undisturbed says how many steps each object had that a writer has changed since the last apply.
	undisturbed map[*store.Entry]int

	customSchemas map[schema.GroupVersionKind]*customSchema
	firstSeen     map[schema.GroupVersionKind]*description // of each kind, during this command
	budget        expression.Budget
	remarks       []Note // about requests that leave no object to hold them
}

var _ kube.Client = (*Cluster)(nil)

// New returns a cluster of version v that holds what every cluster starts with,
// and the existing objects, which it does not change. It does no work until it is used.
func New(v version.Version, existing []kube.Object) *Cluster {
	return &Cluster{ctx: context.Background(), version: v, existing: existing}
}

func (c *Cluster) start() {
	if c.store != nil {
		return
	}
	c.store, c.firstSeen = store.New(c.version), map[schema.GroupVersionKind]*description{}
	c.created = map[string]bool{}
	c.budget = expression.NewBudget(c.ctx)
	usage := quota.NewLedger(c.store)
	c.admission = &admission.Chain{
		Store: c.store, Usage: usage, Find: c.findOrAssume, Serve: c.served, Budget: &c.budget,
		Writers: c.surroundings.Platform.Writers, Objects: view{c}, StandIns: &c.StandIns,
		Merging: c.merging, Default: c.defaultPatched,
	}
	c.controllers = &controller.Manager{Store: c.store, Usage: usage, Server: podServer{c}, Find: c.findUnlessAnnounced}
	c.controllers.Bootstrap()
	c.loadExisting()
	c.admission.Settle()
}

// Version implements [kube.Client].
func (c *Cluster) Version() version.Version { return c.version }

// serve returns the kind that a request is for, or the answer to a URL that the server does not have.
func (c *Cluster) serve(gvk schema.GroupVersionKind) (*kube.Kind, error) {
	c.start()
	kind := c.served(gvk)
	if kind == nil {
		answer := apierrors.NewGenericServerResponse(http.StatusNotFound, "", schema.GroupResource{}, "", "", 0, false)
		return nil, unserved(gvk, c.version, answer)
	}
	return kind, nil
}

func (c *Cluster) served(gvk schema.GroupVersionKind) *kube.Kind {
	if !api.Serves(gvk, c.version) {
		return nil
	} else if kind := kube.Lookup(gvk); kind != nil {
		return kind
	}
	return c.customKind(gvk)
}

func keyOf(kind *kube.Kind, ref kube.Ref) store.Key {
	if !kind.Namespaced {
		ref.Namespace = ""
	}
	return store.KeyOf(ref)
}

// find returns the entry of the object that ref names.
func (c *Cluster) find(ref kube.Ref) (*kube.Kind, *store.Entry, error) {
	kind, err := c.serve(ref.GroupVersionKind)
	if err != nil {
		return nil, nil, err
	}
	key := keyOf(kind, ref)
	if c.store.Entry(key) == nil && c.controllers.InEveryNamespace(key) {
		c.findOrAssume(store.KeyFor[*corev1.Namespace]("", key.Namespace), ref)
	}
	entry := c.store.Entry(key)
	if entry == nil {
		return nil, nil, apierrors.NewNotFound(kind.GroupResource(), ref.Name)
	}
	return kind, entry, nil
}

// read returns an entry's object, up to date and in the given version of its kind.
func (c *Cluster) read(kind *kube.Kind, entry *store.Entry) (kube.Object, error) {
	c.controllers.Refresh(entry)
	return c.present(kind, entry.Object())
}

// present returns a stored object in the given version of its kind.
func (c *Cluster) present(kind *kube.Kind, stored kube.Object) (kube.Object, error) {
	obj, err := api.Convert(stored, kind.GroupVersionKind)
	if err != nil {
		return nil, apierrors.NewInternalError(err)
	}
	return c.readCustom(obj)
}

// Get implements [kube.Client].
func (c *Cluster) Get(ref kube.Ref) (kube.Object, error) {
	kind, entry, err := c.find(ref)
	if err != nil {
		return nil, err
	}
	return c.read(kind, entry)
}

// List implements [kube.Client]. An empty namespace stands for all of them.
func (c *Cluster) List(gvk schema.GroupVersionKind, namespace string) ([]kube.Object, error) {
	kind, err := c.serve(gvk)
	if err != nil {
		return nil, err
	}
	key := keyOf(kind, kube.Ref{GroupVersionKind: gvk, Namespace: namespace})
	var objects []kube.Object
	for _, entry := range c.store.Tagged(store.OfKind(key.GroupKind, key.Namespace)) {
		obj, err := c.read(kind, entry)
		if err != nil {
			return nil, err
		}
		objects = append(objects, obj)
	}
	return objects, nil
}

// Survey implements [kube.Client].
func (c *Cluster) Survey(kind schema.GroupVersionKind, namespace string) ([]kube.Object, error) {
	note := Note{
		Ref: kube.Ref{GroupVersionKind: kind}, Assumption: true,
		Summary: fmt.Sprintf("A data source finds no %s besides those of this root and the cluster's given objects.", kind.Kind),
	}
	c.remark(note)
	return c.List(kind, namespace)
}

// Delete implements [kube.Client]. The object is gone at once, with all that depends on it.
func (c *Cluster) Delete(ref kube.Ref) error {
	kind, entry, err := c.find(ref)
	if err != nil {
		return err
	}
	obj, err := c.read(kind, entry)
	if err != nil {
		return err
	}
	notes, err := c.admission.CheckDelete(kind, obj)
	if err != nil {
		return err
	}
	for _, note := range notes {
		c.remark(note)
	}
	c.controllers.Delete(entry)
	return nil
}

// Settle lets the moment pass that lies between one Terraform command and the
// next. A finished job that is to be kept no longer than that is deleted.
func (c *Cluster) Settle() {
	c.presumed, c.presuming = c.presuming, nil
	if c.store != nil {
		c.settled, c.undisturbed = true, map[*store.Entry]int{}
		c.controllers.Settle()
		c.collectGarbage()
		clear(c.firstSeen)
		c.admission.Settle()
	}
}

// History returns the steps that made an object what it is, oldest first. It is
// empty if there is no such object. The caller must not change it.
func (c *Cluster) History(ref kube.Ref) []Step {
	_, entry, err := c.find(ref)
	if err != nil {
		return nil
	}
	c.controllers.Refresh(entry)
	return slices.Clip(entry.Steps)
}

// Notes returns what the cluster assumed or could not simulate, about the objects that it holds now.
func (c *Cluster) Notes() []Note {
	if c.store == nil {
		return nil
	}
	refusals := c.notesOnPods() // first, since it may assume an account
	var notes []Note
	for _, entry := range c.store.Tagged(store.Noted()) {
		notes = append(notes, c.notesOf(entry)...)
	}
	return slices.Concat(notes, refusals, c.remarks)
}

func (c *Cluster) remark(note Note) {
	if !slices.Contains(c.remarks, note) {
		c.remarks = append(c.remarks, note)
	}
}

// MadeUp reports whether text is, or holds, a fixed value for something that a real
// cluster makes up: a UID, a time, a token, an address, a port or a name's suffix.
func (c *Cluster) MadeUp(text string) bool { return c.MadeUpSoFar().In(text) }

// MadeUpSoFar is [Cluster.MadeUp] for another goroutine, which later requests do not disturb.
func (c *Cluster) MadeUpSoFar() invent.Past {
	if c.store == nil {
		return invent.Past{}
	}
	return c.store.Invent.SoFar()
}
