// Package parallel spreads work over the cores. A panic in any of it is raised
// in the calling goroutine, where a server can recover from it.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Do runs the tasks at the same time, and returns when all are done.
func Do(tasks ...func()) {
	if len(tasks) == 0 {
		return
	}
	var others group
	for _, task := range tasks[1:] {
		others.start(task)
	}
	tasks[0]()
	others.wait()
}

// group is a [sync.WaitGroup] that hands a panic to the goroutine that waits.
type group struct {
	running sync.WaitGroup
	failure atomic.Pointer[string]
}

func (g *group) start(task func()) {
	g.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				g.failure.Store(new(fmt.Sprintf("%v\n\n%s", cause, debug.Stack())))
			}
		}()
		task()
	})
}

func (g *group) wait() {
	g.running.Wait()
	if cause := g.failure.Load(); cause != nil {
		panic(*cause)
	}
}

// Map returns f of each item, in order. It uses one core for every share of items.
func Map[T, U any](items []T, share int, f func(T) U) []U {
	results := make([]U, len(items))
	var next atomic.Int64
	workers := make([]func(), max(1, min(runtime.GOMAXPROCS(0), len(items)/share)))
	for w := range workers {
		workers[w] = func() {
			for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
				results[i] = f(items[i])
			}
		}
	}
	Do(workers...)
	return results
}
