// Package dump reads a cluster's objects as kubectl prints them.
//
// A dump of a real cluster is large, and a run uses little of it. So an exported
// object is only found and named when its file is read, and is decoded when it is asked for.
package dump

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

// Dump is the objects of any number of files. Once they are read, it is safe
// for concurrent use. The zero Dump is empty, and so is a nil one.
type Dump struct {
	// Described holds the objects that were decoded at once, which is all but the exported ones.
	Described []kube.Object
	// Server is the version that a snapshot was taken of, as the server spells it.
	Server string

	exported map[name]*item
	scopes   map[scope][]*item
	coverage coverage
	holders  holders

	mu     sync.Mutex
	faulty map[*item]bool
}

// name identifies an object in any version of its kind.
type name struct {
	scope
	name string
}

// scope is a kind in a namespace. Either may be empty, for all.
type scope struct {
	kind      schema.GroupKind
	namespace string
}

func nameOf(ref kube.Ref) name {
	return name{scope{api.StoredKind(ref.GroupVersionKind), ref.Namespace}, ref.Name}
}

// item is an exported object, and the text that it will be decoded from.
type item struct {
	excerpt
	file string
	// complete is set if a snapshot says that Secrets have their data.
	complete bool

	once   sync.Once
	object kube.Object
	faults hcl.Diagnostics
}

// Read adds the objects of a file: any number of documents, each an object or a list. A
// later object takes the place of an earlier one of its name. The dump keeps data.
func (d *Dump) Read(ctx context.Context, file string, data []byte) hcl.Diagnostics {
	dec := newDecoder(file, len(data))
	dec.ctx = ctx
	text := dec.text(data)
	excerpts, rest := setAside(text)
	if dec.diags == nil {
		dec.stream(rest, len(excerpts) > 0)
	}
	if dec.diags != nil {
		return dec.diags
	}

	items := make([]*item, 0, len(excerpts))
	for _, e := range excerpts {
		items = append(items, &item{excerpt: e, file: file})
	}
	for _, found := range dec.objects {
		ref := kube.RefOf(found.Object)
		if found.GetUID() == "" || !canWait(ref) {
			d.Described = append(d.Described, found.Object)
		} else {
			items = append(items, &item{excerpt: excerpt{ref: ref, line: found.line}, object: found.Object})
		}
	}
	slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(a.line, b.line) })
	for _, it := range items {
		it.complete = len(dec.snapshots) > 0 && dec.snapshots[0].SecretData
		d.coverage.note(it.ref, dec.snapshots)
		d.add(it)
	}
	for _, snapshot := range dec.snapshots {
		d.Server = cmp.Or(snapshot.Server, d.Server)
		d.coverage.record(snapshot)
	}
	return nil
}

// canWait reports whether an exported object can be found by its name alone. One that
// is in no namespace although its kind has them, or the reverse, is first put right.
func canWait(ref kube.Ref) bool {
	kind := kube.Lookup(ref.GroupVersionKind)
	return kind == nil || kind.Namespaced == (ref.Namespace != "")
}

func (d *Dump) add(it *item) {
	if d.exported == nil {
		d.exported, d.scopes = map[name]*item{}, map[scope][]*item{}
	}
	n := nameOf(it.ref)
	if d.exported[n] == nil {
		d.scopes[scope{kind: n.kind}] = append(d.scopes[scope{kind: n.kind}], it)
		if n.namespace != "" {
			d.scopes[n.scope] = append(d.scopes[n.scope], it)
			d.scopes[scope{namespace: n.namespace}] = append(d.scopes[scope{namespace: n.namespace}], it)
		}
	}
	d.exported[n] = it
}

func (d *Dump) item(ref kube.Ref) *item {
	if d == nil {
		return nil
	}
	return d.exported[nameOf(ref)]
}

// Exported names the exported objects of a kind in a namespace. One of the two may be empty, for all.
func (d *Dump) Exported(kind schema.GroupKind, namespace string) []kube.Ref {
	if d == nil {
		return nil
	}
	items := d.scopes[scope{kind, namespace}]
	refs := make([]kube.Ref, len(items))
	for i, it := range items {
		refs[i] = it.ref
	}
	return refs
}

// HasNamespace reports whether any exported object lies in a namespace.
func (d *Dump) HasNamespace(namespace string) bool {
	return d != nil && len(d.scopes[scope{namespace: namespace}]) > 0
}

// Object returns an exported object, which the caller must not change. It
// returns nil if there is none, or if it is faulty: see [Dump.Faults].
func (d *Dump) Object(ref kube.Ref) kube.Object {
	it := d.item(ref)
	if it == nil {
		return nil
	}
	if it.decode(); it.faults != nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.faulty == nil {
			d.faulty = map[*item]bool{}
		}
		d.faulty[it] = true
	}
	return it.object
}

// Prepare decodes an object that is likely to be asked for. Its faults do not count until it is.
func (d *Dump) Prepare(ref kube.Ref) {
	if it := d.item(ref); it != nil {
		it.decode()
	}
}

func (it *item) decode() {
	it.once.Do(func() {
		if it.object != nil {
			return
		}
		dec := newDecoder(it.file, len(it.text))
		if it.object = dec.excerpt(it.excerpt); it.object == nil {
			it.faults = dec.diags
		}
	})
}

// Share returns a dump of the same objects, of which none has been asked for. Neither may read another file.
func (d *Dump) Share() *Dump {
	return &Dump{Described: d.Described, Server: d.Server, exported: d.exported, scopes: d.scopes, coverage: d.coverage}
}

// Faults returns the errors in the objects that have been asked for.
func (d *Dump) Faults() hcl.Diagnostics {
	if d == nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	var faults hcl.Diagnostics
	for it := range d.faulty {
		faults = append(faults, it.faults...)
	}
	slices.SortStableFunc(faults, func(a, b *hcl.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Subject.Filename, b.Subject.Filename), cmp.Compare(a.Subject.Start.Line, b.Subject.Start.Line))
	})
	return faults[:min(len(faults), maxDiagnostics)]
}

// Withheld reports whether ref names a Secret that was exported without its data. Only a snapshot can tell that from an empty one.
func (d *Dump) Withheld(ref kube.Ref) bool {
	if it := d.item(ref); it == nil || it.complete || ref.Kind != "Secret" {
		return false
	}
	secret, ok := d.Object(ref).(*corev1.Secret)
	return ok && len(secret.Data) == 0
}
