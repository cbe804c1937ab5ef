package finding

import (
	"slices"
	"sync"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/view"
)

// Trail follows one attribute or block round the loop. A nil value is absent at that stage.
type Trail struct {
	Change *simulate.Change
	// Attribute is empty if the trail is about the whole object.
	Attribute value.Path
	Schema    *schema.Field
	// Field is the attribute's place in the API object, if it has one.
	Field value.Path

	// Formerly is the value in the configuration that was applied before, and Configured in this one.
	Formerly, Configured *value.Value
	// Wanted is what the provider would send to create the object, and Sent what it last did send.
	Wanted, Sent *value.Value
	Stored       *value.Value
	// Origin is who set Stored.
	Origin cluster.Origin
	// Read is in the refreshed state, and Planned in the plan.
	Read, Planned *value.Value
	// Fresh is what the server stores if the object is created anew, and
	// FreshState that instance's whole state. Only an ignored change has them.
	Fresh, FreshState *value.Value

	// Forces is set if the difference replaces the object.
	Forces bool
	// Rivals are the other instances that write the same object.
	Rivals []*simulate.Change
	// Sensitive is set if the values must not be shown.
	Sensitive bool
}

// Name returns the name of the attribute or block, without a map key.
func (t *Trail) Name() string {
	if t.Schema == nil {
		return ""
	}
	return t.Schema.Name
}

// Under reports whether the attribute is, or lies in, one with any of the names.
func (t *Trail) Under(names ...string) bool {
	return slices.ContainsFunc(t.Attribute, func(step value.Step) bool { return slices.Contains(names, step.Key) })
}

// request is the body that a value expands to, with its links.
type request struct {
	object  kube.Object
	partial bool
	content *value.Value
	links   []resource.Link
	// fields and attributes index the links both ways.
	fields, attributes map[string]resource.Link
}

func expand(change *simulate.Change, planned *value.Value) *request {
	r := &request{fields: map[string]resource.Link{}, attributes: map[string]resource.Link{}}
	if planned == nil {
		return r
	}
	body, err := change.Type.Request(change.Session, resource.Change{Planned: planned, Config: change.Instance.Config}, &r.links)
	if err != nil {
		return r // the trail then shows nothing as sent
	}
	r.object, r.partial, r.content = body.Object, body.Partial, contentOf(body.Object)
	for _, link := range r.links {
		r.fields[link.Field.String()] = link
		if key := link.Attribute.String(); r.attributes[key].Field == nil {
			r.attributes[key] = link
		}
		// A map may be linked only through its members.
		if a, f := len(link.Attribute)-1, len(link.Field)-1; a > 0 && f > 0 && link.Attribute[a] == link.Field[f] && !link.Attribute[a-1].IsIndex {
			if key := link.Attribute[:a].String(); r.attributes[key].Field == nil {
				r.attributes[key] = resource.Link{Attribute: link.Attribute[:a], Field: link.Field[:f]}
			}
		}
	}
	return r
}

// fieldOf returns the API field behind an attribute, or nil.
func (r *request) fieldOf(attribute value.Path) value.Path {
	if link, ok := r.attributes[attribute.String()]; ok {
		return link.Field
	}
	// A map or list may be linked as a whole.
	if last := len(attribute) - 1; last > 0 {
		if link, ok := r.attributes[attribute[:last].String()]; ok {
			if field := slices.Concat(link.Field, attribute[last:]); r.content.At(field) != nil {
				return field
			}
		}
	}
	return nil
}

// attributeOf returns the attribute behind an API field or, failing that, behind the nearest field above it.
func (r *request) attributeOf(field value.Path) (attribute value.Path, exact bool) {
	for end := len(field); end > 0; end-- {
		if link, ok := r.fields[field[:end].String()]; ok {
			return link.Attribute, end == len(field)
		}
	}
	return nil, false
}

func contentOf(obj kube.Object) *value.Value {
	if obj == nil {
		return nil
	}
	return value.FromNative(kube.Content(obj))
}

// server is what the cluster did with one object.
type server struct {
	object      kube.Object
	sent, saved *value.Value
	origins     func() []cluster.Origin
}

func serverSide(stored simulate.Stored) *server {
	s := &server{object: stored.Object, saved: contentOf(stored.Object), origins: sync.OnceValue(stored.Origins)}
	for _, step := range slices.Backward(stored.History) {
		if step.Stage == cluster.Request {
			s.sent = contentOf(step.Object)
			break
		}
	}
	return s
}

// originOf returns who set field. A block is the request's if anything in it is.
func (s *server) originOf(field value.Path) (origin cluster.Origin) {
	for _, o := range s.origins() {
		if !o.Field.HasPrefix(field) {
			continue
		}
		if o.Stage == cluster.Request {
			return o
		}
		if origin.Field == nil || origin.Stage == cluster.Defaulting {
			origin = o
		}
	}
	return origin
}

// follow starts a trail at an attribute and its API field, which may be nil.
func (f *finder) follow(change *simulate.Change, attribute, field value.Path, s *server) *Trail {
	t := &Trail{
		Change: change, Attribute: attribute, Field: field,
		Schema:     change.Type.Schema().FieldAt(attribute),
		Configured: change.Instance.Config.At(attribute),
		Rivals:     f.otherWriters(change),
	}
	trees := []*value.Value{change.Instance.Config, change.Before, change.After}
	if change.Former != nil {
		t.Formerly, trees = change.Former.Config.At(attribute), append(trees, change.Former.Config)
	}
	marked := slices.ContainsFunc(trees, func(tree *value.Value) bool {
		return tree.MarksAt(attribute)&value.Sensitive != 0 || tree.At(attribute).Contains(value.Sensitive)
	})
	if field != nil {
		t.Sent, t.Stored, t.Origin = s.sent.At(field), s.saved.At(field), s.originOf(field)
	}
	t.Sensitive = !f.showSensitive && (marked || view.IsSecretData(s.object, field))
	return t
}
