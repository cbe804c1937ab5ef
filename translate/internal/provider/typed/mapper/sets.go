package mapper

import (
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
