package bench

import (
	"runtime"
	"testing"
)

// Each workload has enough instances for some to be planned and read beside the walk.
func TestTheResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, shape := range Shapes() {
		w := shape.Make(shape.Size/8, 2)
		runtime.GOMAXPROCS(1)
		alone := jsonOf(w.plan(t.Context()))
		runtime.GOMAXPROCS(4)
		if jsonOf(w.plan(t.Context())) != alone {
			t.Errorf("%s: four cores give another result than one", shape.Name)
		}
	}
}
