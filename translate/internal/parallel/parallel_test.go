package parallel

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestMapKeepsOrder(t *testing.T) {
	items := make([]int, 1000)
	for i := range items {
		items[i] = -i
	}
	if got := Map(items, 1, func(n int) int { return -n }); !slices.IsSorted(got) || got[999] != 999 {
		t.Errorf("got %v", got)
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "broken") {
			t.Errorf("recovered %s", cause)
		}
	}()
	Do(func() {}, func() { panic("broken") })
}
