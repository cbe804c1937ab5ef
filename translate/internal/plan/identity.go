package plan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Identity returns a text that two elements of a collection share if the SDK
// takes them to be the same.
func Identity(field *schema.Field, element *value.Value) string {
	var b strings.Builder
	var block *schema.Block
	if field != nil {
		block = field.Block
	}
	writeIdentity(&b, block, element)
	return b.String()
}

// identities returns those of a set's elements, sorted and without repeats.
func identities(field *schema.Field, set *value.Value) []string {
	ids := make([]string, set.Len())
	for i, item := range set.Items() {
		ids[i] = Identity(field, item)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func writeIdentity(b *strings.Builder, block *schema.Block, v *value.Value) {
	b.WriteByte('0' + byte(v.Kind()))
	writeText(b, v.Text())
	for i, item := range v.Items() {
		if v.Kind() == value.KindList {
			writeIdentity(b, block, item)
			continue
		}
		key := v.Keys()[i]
		field := block.Field(key)
		if item.IsNull() || field != nil && item.IsZero() {
			continue
		}
		writeText(b, key)
		switch {
		case field == nil:
			writeIdentity(b, nil, item)
		case field.Type == schema.Set && !item.IsUnknown():
			writeText(b, strings.Join(identities(field, item), ""))
		default:
			writeIdentity(b, field.Block, item)
		}
	}
	b.WriteByte(';')
}

// writeText puts the length first, so that no text can pass for structure.
func writeText(b *strings.Builder, text string) {
	b.WriteString(strconv.Itoa(len(text)))
	b.WriteByte(':')
	b.WriteString(text)
}
