package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// SetOrder returns the positions of a set's elements in the order in which Terraform lists them.
func SetOrder(field *schema.Field, elements []*value.Value) []int {
	order, keys := make([]int, len(elements)), make([]string, len(elements))
	for i, element := range elements {
		if order[i], keys[i] = i, element.Text(); field.Block != nil {
			keys[i] = sortKey(field.Block, element)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int {
		if field.Elem == schema.Number {
			return cmp.Compare(elements[i].Int(), elements[j].Int())
		}
		return strings.Compare(keys[i], keys[j])
	})
	return order
}

// SortSet returns a set's elements in [SetOrder], without repeats.
func SortSet(field *schema.Field, elements []*value.Value) []*value.Value {
	if len(elements) < 2 {
		return elements
	}
	sorted := make([]*value.Value, len(elements))
	for i, position := range SetOrder(field, elements) {
		sorted[i] = elements[position]
	}
	return slices.CompactFunc(sorted, func(a, b *value.Value) bool { return value.Equal(a, b) && !a.IsUnknown() && !a.HasPending() })
}

// sortKey spells a block as Terraform does to order a set. Nested sets are in order already.
func sortKey(block *schema.Block, v *value.Value) string {
	var b strings.Builder
	for _, field := range block.Fields {
		member := v.Get(field.Name)
		switch {
		case field.Block != nil:
			b.WriteString("[")
			for _, item := range member.Items() {
				b.WriteString(sortKey(field.Block, item) + ";")
			}
			b.WriteString("]")
		case field.Type == schema.Number:
			b.WriteString(strconv.FormatInt(member.Int(), 10))
		default:
			b.WriteString(strconv.Quote(member.Text()))
		}
		b.WriteString(";")
	}
	return "<" + b.String() + ">"
}
