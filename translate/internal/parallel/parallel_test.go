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

func TestQueueHasRunEachTaskOnceWhenWaitReturns(t *testing.T) {
	var q Queue
	for _, n := range []int{0, 1, tasksPerHelper, 1000, 3} {
		runs := make([]int, n)
		for i := range runs {
			q.Add(func() { runs[i]++ })
		}
		if q.Wait(); slices.ContainsFunc(runs, func(times int) bool { return times != 1 }) || q.helpers != 0 {
			t.Errorf("%d tasks ran %v times, and left %d helpers", n, runs, q.helpers)
		}
	}
}
