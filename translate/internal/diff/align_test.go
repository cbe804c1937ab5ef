package diff

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// Whichever way two sequences are aligned, each element shows once and in order.
func TestAlignKeepsBothSequences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(length, alphabet int) []string {
		elements := make([]string, random.IntN(length))
		for i := range elements {
			elements[i] = strconv.Itoa(random.IntN(alphabet))
		}
		return elements
	}
	for round := range 300 {
		length, alphabet := []int{8, 900}[round%2], []int{2, 10, 1000}[round%3]
		before, after := draw(length, alphabet), draw(length, alphabet)
		var gotBefore, gotAfter []string
		for _, p := range align(before, after, nil) {
			if p.before != none {
				gotBefore = append(gotBefore, before[p.before])
			}
			if p.after != none {
				gotAfter = append(gotAfter, after[p.after])
			}
		}
		if !slices.Equal(gotBefore, before) || !slices.Equal(gotAfter, after) {
			t.Fatalf("round %d: %v and %v are shown as %v and %v", round, before, after, gotBefore, gotAfter)
		}
	}
}
