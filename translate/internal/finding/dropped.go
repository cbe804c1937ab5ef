package finding

import (
	"reflect"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// dropped finds the configured values that the object lacks, and that neither a plan nor another finding shows.
func (f *finder) dropped(change *simulate.Change, ignored []*Trail) []*Trail {
	trails := slices.Concat(f.overriddenBlanks(change), f.unrevised(change), f.lostValues(change))
	if len(trails) == 0 {
		return nil
	}
	var told []value.Path
	for _, t := range ignored {
		told = append(told, t.Attribute)
	}
	reported, repeated := newPathSet(told), changedBy(f.next(change))
	return slices.DeleteFunc(trails, func(t *Trail) bool {
		return reported.overlaps(t.Attribute) || repeated.overlaps(t.Attribute) || ignores(change.Instance, t.Attribute)
	})
}

var noRevision = newCause("write-only-without-revision",
	"{attribute} is write-only, and the provider sends it only if {attribute}_revision is above zero. The object does not get the value, and no plan shows that.",
	"Set {attribute}_revision = 1, and raise it whenever the value changes.")

// unrevised finds the write-only attributes that have no revision.
func (f *finder) unrevised(change *simulate.Change) (trails []*Trail) {
	for name, v := range change.Instance.Config.Members() {
		field := change.Type.Schema().Field(name)
		if field != nil && field.WriteOnly && !v.IsZero() && change.Instance.Config.Get(name+"_revision").IsZero() {
			t := f.follow(change, value.PathOf(name), nil, &server{})
			t.Sensitive, trails = !f.showSensitive, append(trails, t)
		}
	}
	return trails
}

// overriddenBlanks finds the attributes set to "" that the provider takes as
// unset, where the API tells the two apart and the server has filled in another value.
func (f *finder) overriddenBlanks(change *simulate.Change) (trails []*Trail) {
	if !change.Instance.Config.HasBlank() {
		return nil
	}
	var blanks []value.Path
	change.Instance.Config.Walk(func(attribute value.Path, v *value.Value) bool {
		if v.Kind() == value.KindString && v.IsZero() && !change.Applied.State.At(attribute).IsZero() {
			blanks = append(blanks, slices.Clone(attribute))
		}
		return v.HasBlank()
	})
	if blanks == nil {
		return nil
	}
	state, s := expand(change, change.Applied.State), serverSide(change.Current())
	for _, attribute := range blanks {
		field := state.fieldOf(attribute)
		if field != nil && acceptsBlank(s.object, field) && change.Type.Schema().FieldAt(attribute).Type == schema.String {
			t := f.follow(change, attribute, field, s)
			t.Read = change.Applied.State.At(attribute)
			trails = append(trails, t)
		}
	}
	return trails
}

// acceptsBlank reports whether field is a *string. An enumeration has a type of its own, and no empty member.
func acceptsBlank(obj kube.Object, field value.Path) bool {
	return kube.TypeAt(obj, field) == reflect.TypeFor[*string]()
}

// lostValues finds the values that were sent and are not stored. Only a manifest
// or a shared object needs the search: any other resource reads the loss back, and plans it.
func (f *finder) lostValues(change *simulate.Change) (trails []*Trail) {
	if _, written := change.Written(); written != nil {
		return f.lostMembers(change)
	}
	if len(f.otherWriters(change)) == 0 {
		return nil
	}
	sent, s := expand(change, change.Applied.Final.Planned), serverSide(change.Current())
	for _, link := range sent.links {
		configured := change.Instance.Config.At(link.Attribute)
		if s.object == nil || configured.IsZero() || configured.Len() > 0 || configured.IsUnknown() || link.Field[0].Key == "stringData" ||
			sent.partial && slices.ContainsFunc(link.Field, isIndex) || s.saved.Has(link.Field) {
			continue
		}
		trails = append(trails, f.lost(change, link.Attribute, link.Field, sent, s))
	}
	return trails
}

// lostMembers finds what a manifest sets and the object lacks. Its attributes and the object's fields have the same paths.
func (f *finder) lostMembers(change *simulate.Change) (trails []*Trail) {
	stored := change.Current()
	if stored.Object == nil {
		return nil
	}
	root, written := change.Written()
	saved := []kube.Node{kube.Root(stored.Object)} // at each step of the walk's path
	var fields []value.Path
	written.Walk(func(field value.Path, v *value.Value) bool {
		if depth := len(field); depth > 0 {
			saved = append(saved[:depth], saved[depth-1].Child(field.Last()))
		}
		if saved[len(field)].Exists() {
			return true
		}
		if setsSomething(v) && field[0].Key != "stringData" && !isSurplus(change, field) {
			fields = append(fields, slices.Clone(field))
		}
		return false
	})
	if fields == nil {
		return nil
	}
	sent, s := expand(change, change.Applied.Final.Planned), serverSide(stored)
	for _, field := range fields {
		trails = append(trails, f.lost(change, slices.Concat(root, field), field, sent, s))
	}
	return trails
}

func setsSomething(v *value.Value) bool {
	return v.Len() == 0 && !v.IsZero() && !v.IsUnknown() || slices.ContainsFunc(v.Items(), setsSomething)
}

func (f *finder) lost(change *simulate.Change, attribute, field value.Path, sent *request, s *server) *Trail {
	t := f.follow(change, attribute, field, s)
	t.Wanted = sent.content.At(field)
	t.Sent = t.Wanted
	return t
}

// isIndex matters in a patch, whose lists merge by key, so that its positions are not the object's.
func isIndex(step value.Step) bool { return step.IsIndex }
