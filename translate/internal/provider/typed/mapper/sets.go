package mapper

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// sendOrder returns the indexes of a set's items in the order in which the SDK
// lists them: by the CRC-32 of their serial form, compared as decimal text.
func sendOrder(field *schema.Field, set *value.Value, typedHash bool) []int {
	hashes, order := make([]string, set.Len()), make([]int, set.Len())
	for i, item := range set.Items() {
		serial := item.Text()
		if field.Block != nil {
			serial = serializeBlock(field.Block, item)
		} else if typedHash {
			serial += ";"
		}
		hashes[i], order[i] = strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(serial))), 10), i
	}
	slices.SortStableFunc(order, func(i, j int) int { return strings.Compare(hashes[i], hashes[j]) })
	return order
}

// serializeBlock covers what the provider's sets of blocks hold: strings,
// numbers and further sets of blocks.
func serializeBlock(block *schema.Block, v *value.Value) string {
	var b strings.Builder
	for _, field := range block.Fields {
		member := v.Get(field.Name)
		b.WriteString(field.Name + ":")
		switch field.Type {
		case schema.Set:
			b.WriteString("{")
			for _, i := range sendOrder(field, member, true) {
				b.WriteString("<" + serializeBlock(field.Block, member.Index(i)) + ">;")
			}
			b.WriteString("}")
		case schema.Number:
			b.WriteString(strconv.FormatInt(member.Int(), 10))
		default:
			b.WriteString(member.Text())
		}
		b.WriteString(";")
	}
	return b.String()
}

// stateOrder sorts the items of a set as Terraform does, and drops repeats.
func stateOrder(field *schema.Field, items []*value.Value) []*value.Value {
	switch {
	case len(items) < 2:
	case field.Block != nil:
		keys := make(map[*value.Value]string, len(items))
		for _, item := range items {
			keys[item] = sortKey(field.Block, item)
		}
		slices.SortFunc(items, func(a, b *value.Value) int { return strings.Compare(keys[a], keys[b]) })
	case field.Elem == schema.Number:
		slices.SortFunc(items, func(a, b *value.Value) int { return cmp.Compare(a.Int(), b.Int()) })
	default:
		slices.SortFunc(items, func(a, b *value.Value) int { return strings.Compare(a.Text(), b.Text()) })
	}
	return slices.CompactFunc(items, value.Equal)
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
