package state

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tfkube/tfkube/translate/internal/value"
)

const (
	// deepest and longestNumber keep a value from costing more to evaluate than to read.
	deepest       = 256
	longestNumber = 200
)

// raw is valid JSON that has yet to be decoded. Unlike a [json.RawMessage], it
// is a part of the text that [json.Unmarshal] was given, and not a copy.
type raw []byte

func (r *raw) UnmarshalJSON(text []byte) error {
	*r = text
	return nil
}

func (r raw) isNull() bool { return len(r) == 0 || r[0] == 'n' }

func (r raw) native() (decoded any) {
	stream := json.NewDecoder(bytes.NewReader(r))
	stream.UseNumber()
	_ = stream.Decode(&decoded) // it has been checked, so it fails only if it is absent
	return decoded
}

func (r raw) tree() *value.Value {
	return readTree(jsontext.NewDecoder(bytes.NewBuffer(r), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)))
}

// readTree meets no error but the end of an absent text, since that has been checked.
func readTree(stream *jsontext.Decoder) *value.Value {
	if stream.StackDepth() > deepest {
		_ = stream.SkipValue()
		return value.NewStandIn("a value that is nested too deeply")
	}
	switch token, _ := stream.ReadToken(); token.Kind() {
	case '"':
		return value.String(token.String())
	case '0':
		return number(token.String())
	case 't', 'f':
		return value.Bool(token.Bool())
	case '[':
		var items []*value.Value
		for !closes(stream) {
			items = append(items, readTree(stream))
		}
		return value.List(items...)
	case '{':
		return readMap(stream)
	}
	return null
}

// readMap keeps the last member of a name, as encoding/json does.
func readMap(stream *jsontext.Decoder) *value.Value {
	members := make([]value.Member, 0, 24) // on the stack, for most blocks
	for !closes(stream) {
		name, _ := stream.ReadToken()
		key := name.String() // the next read voids the token
		members = append(members, value.Member{Key: key, Value: readTree(stream)})
	}
	slices.SortStableFunc(members, func(a, b value.Member) int { return strings.Compare(a.Key, b.Key) })
	for i := 1; i < len(members); i++ {
		if members[i-1].Key == members[i].Key {
			members[i-1].Value = nil
		}
	}
	return value.Map(members...)
}

// closes reads the end of an array or an object, if that comes next.
func closes(stream *jsontext.Decoder) bool {
	if kind := stream.PeekKind(); kind != ']' && kind != '}' && kind != 0 {
		return false
	}
	_, _ = stream.ReadToken()
	return true
}

// null is shared, since most attributes are null.
var null = value.Null()

func number(text string) *value.Value {
	if len(text) <= longestNumber && !strings.ContainsAny(text, "eE") {
		if strings.Contains(text, ".") {
			text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
		}
		return value.Number(text)
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return value.FromNative(n)
	}
	return value.NewStandIn("a number that is too large")
}

// overlay applies f wherever mask, a tree of the same shape as v, holds true.
func overlay(v *value.Value, mask any, f func(*value.Value) *value.Value) *value.Value {
	switch mask := mask.(type) {
	case bool:
		if mask {
			return f(v)
		}
	case []any:
		return v.MapItems(func(step value.Step, item *value.Value) *value.Value {
			if !step.IsIndex || step.Index >= len(mask) {
				return item
			}
			return overlay(item, mask[step.Index], f)
		})
	case map[string]any:
		if v.Kind() != value.KindMap || len(mask) == 0 {
			return v
		}
		members := make([]value.Member, 0, v.Len())
		for key, member := range v.Members() {
			members = append(members, value.Member{Key: key, Value: overlay(member, mask[key], f)})
		}
		for key, inner := range mask {
			if v.Get(key) == nil {
				members = append(members, value.Member{Key: key, Value: overlay(nil, inner, f)})
			}
		}
		return value.Map(members...)
	}
	return v
}

// where applies f wherever the mask r holds true. Most masks hold it nowhere, and are not decoded.
func (r raw) where(v *value.Value, f func(*value.Value) *value.Value) *value.Value {
	if !bytes.Contains(r, []byte("true")) {
		return v
	}
	return overlay(v, r.native(), f)
}

func sensitive(v *value.Value) *value.Value { return v.Mark(value.Sensitive) }

// pathOf reads a list of steps. Each is a key or an index, perhaps wrapped in its kind and its type.
func pathOf(steps *value.Value) (path value.Path) {
	for _, step := range steps.Items() {
		for step.Get("value") != nil {
			step = step.Get("value")
		}
		if step.Kind() == value.KindNumber {
			path = path.Index(int(step.Int()))
		} else {
			path = path.Key(step.Text())
		}
	}
	return path
}
