package wording

import (
	"strings"
	"testing"
)

func TestList(t *testing.T) {
	for items, want := range map[string]string{
		"":          "",
		"a":         "a",
		"a b a":     "a and b",
		"a b c":     "a, b and c",
		"a b c d e": "a, b, c and 2 more",
	} {
		if got := List(Distinct(strings.Fields(items)), 3); got != want {
			t.Errorf("%q: got %q, want %q", items, got, want)
		}
	}
}
