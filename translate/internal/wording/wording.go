// Package wording holds the phrases that messages and reports share.
package wording

import (
	"fmt"
	"strings"
)

// Count returns a number with its noun, as in "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List joins items for a sentence. Of more than most, it counts those at the end: "a, b and 2 more".
func List(items []string, most int) string {
	switch last := len(items) - 1; {
	case len(items) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	case last > 0:
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Distinct returns the items without repeats, in their first order.
func Distinct(items []string) (distinct []string) {
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		if !seen[item] {
			seen[item], distinct = true, append(distinct, item)
		}
	}
	return distinct
}
