// Package pacing sets up the heap as the program starts. It imports so little that this
// comes before the libraries' own set-up, which allocates enough to start a collection.
package pacing

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// floorBytes is more than a plan of a thousand resources allocates, so that one ends with no collection on its way.
	floorBytes = 64 << 20
	// leastBytes is what Go takes a smaller heap to be, when it works out a goal from the percentage.
	leastBytes = 4 << 20
)

func init() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		pace(0)
	}
}

// pace has the next collection come when the heap is twice what is live, and the floor more. Go has no setting for that.
func pace(liveBytes uint64) {
	debug.SetGCPercent(percentFor(liveBytes))
	// A cleanup would run only once the whole heap is swept, which a stale percentage puts off.
	runtime.SetFinalizer(new([4]*byte), func(*[4]*byte) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		pace(live[0].Value.Uint64())
	})
}

func percentFor(liveBytes uint64) int {
	return int(min(100*floorBytes/leastBytes, 100+100*floorBytes/max(liveBytes, 1)))
}

// Limit has the collector work harder as the program nears a size, unless the environment has set a limit.
func Limit(bytes int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(bytes)
	}
}
