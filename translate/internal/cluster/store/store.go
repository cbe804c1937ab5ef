// Package store holds a cluster's objects, each with the history of how it came
// to be as it is. It applies no rules. A stored object is never changed: a write
// appends a new snapshot. No operation visits objects that it does not return.
package store

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/invent"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// Key names an object, whichever API version it is seen through.
type Key struct {
	schema.GroupKind
	Namespace, Name string
}

// KeyOf returns the key of the object that ref names.
func KeyOf(ref kube.Ref) Key {
	return Key{api.StoredKind(ref.GroupVersionKind), ref.Namespace, ref.Name}
}

// Store is the objects of one cluster.
type Store struct {
	Version  version.Version
	Invent   invent.Values
	Backlogs []Backlog

	entries  map[Key]*Entry
	tagged   map[Tag]*tagged
	journals map[string][]*Key // by namespace
	deleted  map[Key]bool
	revision int
}

// New returns an empty store for a server of version v.
func New(v version.Version) *Store {
	return &Store{
		Version: v, entries: map[Key]*Entry{}, tagged: map[Tag]*tagged{},
		journals: map[string][]*Key{}, deleted: map[Key]bool{},
	}
}

// Entry returns the entry of an object, or nil.
func (s *Store) Entry(key Key) *Entry {
	for _, backlog := range s.Backlogs {
		backlog.Load(key)
	}
	return s.entries[key]
}

// Has reports whether any object has the tag.
func (s *Store) Has(tag Tag) bool {
	s.catchUp(tag)
	set := s.tagged[tag]
	return set != nil && len(set.entries) > 0
}

// Tagged returns the entries that have the tag, ordered by key.
func (s *Store) Tagged(tag Tag) []*Entry {
	s.catchUp(tag)
	return s.Loaded(tag)
}

// Loaded is [Store.Tagged] without the objects that nothing has looked for yet.
func (s *Store) Loaded(tag Tag) []*Entry {
	set := s.tagged[tag]
	if set == nil || len(set.entries) == 0 {
		return nil
	}
	return ordered(slices.AppendSeq(make([]*Entry, 0, len(set.entries)), maps.Keys(set.entries)))
}

// All returns every entry that is loaded, ordered by key.
func (s *Store) All() []*Entry { return ordered(slices.Collect(maps.Values(s.entries))) }

func ordered(entries []*Entry) []*Entry {
	slices.SortFunc(entries, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(a.Key.Namespace, b.Key.Namespace), cmp.Compare(a.Key.Name, b.Key.Name),
			cmp.Compare(a.Key.Kind, b.Key.Kind), cmp.Compare(a.Key.Group, b.Key.Group))
	})
	return entries
}

// Stamp gives obj, which is about to be stored, the next resource version.
func (s *Store) Stamp(obj kube.Object) {
	s.revision++
	obj.SetResourceVersion(strconv.Itoa(s.revision))
}

// Append adds snapshots to an object's history, and creates it if there is none.
// The last is the stored object.
func (s *Store) Append(steps ...Step) *Entry {
	stored := steps[len(steps)-1].Object
	key := KeyOf(kube.RefOf(stored))
	entry := s.Entry(key)
	if entry == nil {
		entry = &Entry{Key: key}
		s.entries[key] = entry
	}
	entry.Steps = append(entry.Steps, steps...)
	s.Touch(entry)
	s.retag(entry)
	return entry
}

// SetNotes replaces the notes on an entry.
func (s *Store) SetNotes(entry *Entry, notes []Note) {
	if len(entry.Notes)+len(notes) > 0 {
		entry.Notes = notes
		s.retag(entry)
	}
}

// Remove forgets an object and its history.
func (s *Store) Remove(entry *Entry) {
	entry.untag()
	delete(s.entries, entry.Key)
	s.deleted[entry.Key] = true
	s.Touch(entry)
}

// Touch tells the readers of the journal that an entry has changed, if only in its pods.
func (s *Store) Touch(entry *Entry) {
	s.journals[entry.Key.Namespace] = append(s.journals[entry.Key.Namespace], &entry.Key)
}

// Deleted reports whether an object of this key was ever removed.
func (s *Store) Deleted(key Key) bool { return s.deleted[key] }

// Journal returns the key of every change in a namespace, oldest first. It only
// grows, so a reader can go on from where it stopped.
func (s *Store) Journal(namespace string) []*Key {
	if namespace != "" {
		s.catchUp(InNamespace(namespace))
	}
	return s.journals[namespace]
}

// KeyFor returns the key of an object of the built-in kind T.
func KeyFor[T kube.Object](namespace, name string) Key {
	return Key{api.StoredKind(kube.KindOf[T]().GroupVersionKind), namespace, name}
}

// As returns an entry's object as a T, or nil if there is no entry or the object is no T in any version.
func As[T kube.Object](entry *Entry) (obj T) {
	if entry != nil && entry.Key.GroupKind == KeyFor[T]("", "").GroupKind {
		obj, _ = api.As[T](entry.Object())
	}
	return obj
}

// Get returns an object of the built-in kind T, or nil.
func Get[T kube.Object](s *Store, namespace, name string) T {
	return As[T](s.Entry(KeyFor[T](namespace, name)))
}

// List returns the entries of the built-in kind T in a namespace, ordered by name.
func List[T kube.Object](s *Store, namespace string) []*Entry {
	return s.Tagged(OfKind(KeyFor[T]("", "").GroupKind, namespace))
}

// Any reports whether a namespace has an object of the built-in kind T.
func Any[T kube.Object](s *Store, namespace string) bool {
	return s.Has(OfKind(KeyFor[T]("", "").GroupKind, namespace))
}
