package report

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/tfkube/tfkube/translate/internal/wording"
)

// appendJSON appends v as compact JSON. Objects and states are nearly all of a
// report, so their few types are written here, without reflection.
func appendJSON(buf []byte, v any) []byte {
	switch v := v.(type) {
	case nil:
		return append(buf, "null"...)
	case string:
		return appendQuoted(buf, v)
	case bool:
		return strconv.AppendBool(buf, v)
	case int64:
		return strconv.AppendInt(buf, v, 10)
	case float64:
		// JSON has no infinity, which is what a number beyond a float's range becomes.
		return appendMarshaled(buf, max(-math.MaxFloat64, min(v, math.MaxFloat64)))
	case []any:
		buf = append(buf, '[')
		for i, item := range v {
			if i > 0 {
				buf = append(buf, ',')
			}
			buf = appendJSON(buf, item)
		}
		return append(buf, ']')
	case map[string]any:
		buf = append(buf, '{')
		var room [32]string
		for _, key := range sortedKeys(room[:0], v) {
			buf = appendMember(buf, key, v[key])
		}
		return append(buf, '}')
	default:
		return appendMarshaled(buf, v)
	}
}

func sortedKeys(keys []string, members map[string]any) []string {
	for key := range members {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// appendKey starts a member of the object that buf has open.
func appendKey(buf []byte, key string) []byte {
	if len(buf) == 0 || buf[len(buf)-1] != '{' {
		buf = append(buf, ',')
	}
	return append(appendQuoted(buf, key), ':')
}

func appendMember(buf []byte, key string, v any) []byte { return appendJSON(appendKey(buf, key), v) }

// appendIfSet appends a string member, unless it is empty.
func appendIfSet(buf []byte, key, text string) []byte {
	if text == "" {
		return buf
	}
	return appendQuoted(appendKey(buf, key), text)
}

func appendMarshaled(buf []byte, v any) []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err) // every type in a result has an encoding
	}
	// encoding/json lets some controls through. They are all inside strings, where the escapes are valid.
	return append(buf, wording.Visible(string(bytes.TrimSpace(encoded.Bytes())))...)
}

// member adds to the top-level object.
func (o *output) member(key string, v any) { o.buf = appendMember(o.buf, key, v) }

// array adds an array to the top-level object, with a line for each item.
func array[T any](o *output, key string, items []T, appendItem func([]byte, *T) []byte) {
	o.buf = append(appendKey(o.buf, key), '[')
	o.each(len(items), func(buf []byte, i int) []byte {
		buf = appendItem(append(buf, '\n'), &items[i])
		if i == len(items)-1 {
			return append(buf, '\n')
		}
		return append(buf, ',')
	})
	o.add("]")
}

// tagged encodes an item of an [array] by its struct tags.
func tagged[T any](buf []byte, item *T) []byte { return appendMarshaled(buf, item) }
