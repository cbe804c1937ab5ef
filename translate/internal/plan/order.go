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
	sorted, previous := make([]*value.Value, 0, len(elements)), ""
	for _, position := range SetOrder(field, elements) {
		element := elements[position]
		id := Identity(field, element)
		if id != previous || element.IsUnknown() || element.HasPending() {
			sorted = append(sorted, element)
		}
		previous = id
	}
	return sorted
}

// sortEdited orders a set of blocks that a plan changes. In the elements that
// stay, the SDK plans unset strings as null instead of "", and null sorts last.
func sortEdited(field *schema.Field, old, planned *value.Value) *value.Value {
	stay := identities(field, old)
	marked := planned.MapItems(func(_ value.Step, element *value.Value) *value.Value {
		if _, found := slices.BinarySearch(stay, Identity(field, element)); found {
			return withNulls(field.Block, element)
		}
		return element
	})
	return like(planned, value.List(SortSet(field, marked.Items())...))
}

func withNulls(block *schema.Block, element *value.Value) *value.Value {
	for _, field := range block.Fields {
		switch member := element.Get(field.Name); {
		case field.Type == schema.String && member == nil:
			element = element.With(field.Name, value.Null())
		case field.Block != nil && member.Len() > 0:
			nested := member.MapItems(func(_ value.Step, item *value.Value) *value.Value { return withNulls(field.Block, item) })
			element = element.With(field.Name, like(member, value.List(SortSet(field, nested.Items())...)))
		}
	}
	return element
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
		case member != nil && member.IsNull():
			b.WriteString("~")
		case field.Type == schema.Number:
			b.WriteString(strconv.FormatInt(member.Int(), 10))
		default:
			b.WriteString(strconv.Quote(member.Text()))
		}
		b.WriteString(";")
	}
	return "<" + b.String() + ">"
}
