package diff

import (
	"slices"
	"sort"
)

// maxTable bounds the table of the exact search, which is quadratic.
const maxTable = 1 << 16

// commonSubsequence returns a longest common subsequence of short inputs. Long
// ones are first cut at the elements that each has once, which keeps the work
// near linear and the result near the longest.
func commonSubsequence(a, b []string) []string {
	if len(a)*len(b) <= maxTable {
		return longest(a, b)
	}
	var common []string
	i, j := 0, 0
	for _, anchor := range anchors(a, b) {
		common = append(common, between(a[i:anchor.before], b[j:anchor.after])...)
		common = append(common, a[anchor.before])
		i, j = anchor.before+1, anchor.after+1
	}
	return append(common, between(a[i:], b[j:])...)
}

// between matches the ends of two stretches, and their middles if those are short.
func between(a, b []string) []string {
	head, tail, shorter := 0, 0, min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	var middle []string
	if x, y := a[head:len(a)-tail], b[head:len(b)-tail]; len(x)*len(y) <= maxTable {
		middle = longest(x, y)
	}
	return slices.Concat(a[:head], middle, a[len(a)-tail:])
}

// longest is the textbook search. On a tie it drops from b first, which gives
// the subsequence that Terraform shows.
func longest(a, b []string) []string {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	width := len(b) + 1
	lengths := make([]int32, (len(a)+1)*width)
	at := func(i, j int) int32 { return lengths[i*width+j] }
	for i := 1; i <= len(a); i++ {
		for j := 1; j <= len(b); j++ {
			if a[i-1] == b[j-1] {
				lengths[i*width+j] = at(i-1, j-1) + 1
			} else {
				lengths[i*width+j] = max(at(i-1, j), at(i, j-1))
			}
		}
	}
	common := make([]string, at(len(a), len(b)))
	for i, j := len(a), len(b); at(i, j) > 0; {
		switch {
		case a[i-1] == b[j-1]:
			common[at(i, j)-1] = a[i-1]
			i, j = i-1, j-1
		case at(i-1, j) > at(i, j-1):
			i--
		default:
			j--
		}
	}
	return common
}

// anchors returns the most elements that occur once in each input, and in the same order.
func anchors(a, b []string) []pair {
	inA, inB := solePositions(a), solePositions(b)
	type link struct {
		pair
		previous *link
	}
	var ends []*link // ends[n] ends a chain of n+1 anchors, as early in b as any does
	for i, element := range a {
		j, found := inB[element]
		if !found || j == none || inA[element] == none {
			continue
		}
		n := sort.Search(len(ends), func(n int) bool { return ends[n].after > j })
		next := &link{pair: pair{i, j}}
		if n > 0 {
			next.previous = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, nil)
		}
		ends[n] = next
	}
	chain := make([]pair, len(ends))
	if len(ends) > 0 {
		for n, l := len(ends)-1, ends[len(ends)-1]; l != nil; n, l = n-1, l.previous {
			chain[n] = l.pair
		}
	}
	return chain
}

// solePositions maps each element to its position, or to none if it is repeated.
func solePositions(elements []string) map[string]int {
	positions := make(map[string]int, len(elements))
	for i, element := range elements {
		if _, repeated := positions[element]; repeated {
			i = none
		}
		positions[element] = i
	}
	return positions
}
