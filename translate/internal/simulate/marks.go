package simulate

import (
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/cluster/invent"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/secret"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// carried are the marks that a value keeps on its way through the cluster.
const carried = value.Sensitive | value.MadeUp | value.StandIn

// resourceVersion is made up too, but is a small number that no text would give away.
var resourceVersion = value.PathOf("metadata", 0, "resource_version")

// A settler gives a state that the provider has just read the marks that API objects cannot hold. Any goroutine may use it.
type settler struct {
	block    *schema.Block
	standIns *value.StandIns
	madeUp   invent.Past
}

func newSettler(block *schema.Block, c *cluster.Cluster) settler {
	return settler{block, &c.StandIns, c.MadeUpSoFar()}
}

func (c *Change) settler() settler { return newSettler(c.Type.Schema(), c.Cluster) }

// settle takes the marks from source, which is the configuration or the previous state.
func (s settler) settle(state, source *value.Value) *value.Value {
	state = s.markInvented(inherit(state, source, carried), source)
	return markSensitiveFields(s.block, state.WithAt(resourceVersion, state.At(resourceVersion).Mark(value.MadeUp)))
}

// inherit copies marks and stand-ins from source to the same paths in state.
func inherit(state, source *value.Value, marks value.Mark) *value.Value {
	if state == nil || state == source || !source.Contains(marks) {
		return state
	}
	state = inheritByPath(state, source, marks)
	if secrets := source.SensitiveTexts(); len(secrets) > 0 {
		state = inheritByText(state, source, textSet{}.with(secrets))
	}
	return state
}

func inheritByPath(state, source *value.Value, marks value.Mark) *value.Value {
	switch {
	case !source.Contains(marks):
		return state
	case source.IsStandIn() && marks&value.StandIn != 0:
		return source
	}
	if marks&value.StandIn != 0 {
		state = withStandInItems(state, source)
	}
	state = state.MapItems(func(step value.Step, child *value.Value) *value.Value {
		return inheritByPath(child, source.Child(step), marks)
	})
	if state.Kind() == value.KindMap && marks&value.StandIn != 0 {
		for key, member := range source.Members() {
			if state.Get(key) == nil && member.Contains(value.StandIn) {
				state = state.With(key, member)
			}
		}
	}
	return state.Mark(source.Marks() & marks &^ value.StandIn)
}

// withStandInItems puts back the stand-ins for blocks, which the provider cannot send.
func withStandInItems(list, source *value.Value) *value.Value {
	if list.Kind() != value.KindList || list.Len() >= source.Len() {
		return list
	}
	items, unsent := slices.Clone(list.Items()), (*value.Value).IsStandIn
	if !slices.ContainsFunc(source.Items(), unsent) {
		unsent = func(item *value.Value) bool { return item.Contains(value.StandIn) } // it may hold nothing else
	}
	for i, item := range source.Items() {
		if unsent(item) && len(items) < source.Len() {
			items = slices.Insert(items, min(i, len(items)), item)
		}
	}
	return value.List(items...).Mark(list.Marks())
}

// inheritByText marks the sensitive values that come back at another path: in
// the id, in a reordered set, or where the server copied them.
func inheritByText(state, source *value.Value, secrets textSet) *value.Value {
	if state.Is(value.Sensitive) {
		return state
	}
	if text := state.Text(); text != "" && text != source.Text() && state.Kind() != value.KindBool {
		if secrets.revealedBy(text) {
			return state.Mark(value.Sensitive)
		}
	}
	return state.MapItems(func(step value.Step, child *value.Value) *value.Value {
		return inheritByText(child, source.Child(step), secrets)
	})
}

type textSet map[string]bool

func (s textSet) with(texts []string) textSet {
	for _, text := range texts {
		s[text] = true
	}
	return s
}

// revealedBy reports whether text is in the set, or is an id such as namespace/name that holds a member.
func (s textSet) revealedBy(text string) bool {
	namespace, name, _ := strings.Cut(text, "/")
	return s[text] || s[namespace] || s[name]
}

// markInvented marks what the cluster made up, or derived from a stand-in.
func (s settler) markInvented(state, source *value.Value) *value.Value {
	text := state.Text()
	switch {
	case state == source:
		return state
	case text == "":
		return state.MapItems(func(step value.Step, child *value.Value) *value.Value {
			return s.markInvented(child, source.Child(step))
		})
	case text == source.Text() || state.IsUnknown() || state.Kind() == value.KindBool:
		return state
	case s.standIns.In(text):
		return state.AsStandIn()
	case s.madeUp.In(text):
		return state.Mark(value.MadeUp)
	}
	return state
}

// markCopies marks the annotations in which another tool keeps a copy of the object, with whatever secrets that had.
func markCopies(state *value.Value) *value.Value {
	data := state.Get("data")
	isSecret := data != nil && state.Get("type") != nil
	for _, at := range []value.Path{value.PathOf("metadata", 0, "annotations"), value.PathOf("object", "metadata", "annotations")} {
		for key, annotation := range state.At(at).Members() {
			if text := annotation.Text(); secret.IsObjectCopy(text) || isSecret && secret.MayCopy(text, data) {
				state = state.WithAt(at.Key(key), annotation.Mark(value.Sensitive))
			}
		}
	}
	return state
}

// markSensitiveFields marks the attributes that the schema calls sensitive, such as a Secret's data, and their copies.
func markSensitiveFields(block *schema.Block, state *value.Value) *value.Value {
	return markCopies(state).MapItems(func(step value.Step, member *value.Value) *value.Value {
		if field := block.Field(step.Key); field != nil && field.Sensitive {
			return member.Mark(value.Sensitive)
		}
		return member
	})
}
