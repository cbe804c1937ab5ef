package parallel

import (
	"runtime"
	"sync"
)

// tasksPerHelper is the backlog that is worth waking another core for.
const tasksPerHelper = 8

// A Queue runs small tasks on the other cores, while the one goroutine that adds
// them goes on. A few tasks start no goroutine. The zero value is ready to use.
type Queue struct {
	group group

	mu      sync.Mutex
	tasks   []func()
	helpers int
}

// Add has task run at some time before the next [Queue.Wait] returns.
func (q *Queue) Add(task func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.tasks = append(q.tasks, task); len(q.tasks) >= (q.helpers+1)*tasksPerHelper && q.helpers+1 < runtime.GOMAXPROCS(0) {
		q.helpers++
		q.group.start(func() { q.work(1) })
	}
}

// Wait helps with the tasks, and returns when all are done.
func (q *Queue) Wait() {
	q.work(0)
	q.group.wait()
}

// work runs tasks until there is none, and then takes its own count off the helpers.
func (q *Queue) work(own int) {
	for {
		q.mu.Lock()
		if len(q.tasks) == 0 {
			q.tasks, q.helpers = nil, q.helpers-own
			q.mu.Unlock()
			return
		}
		task := q.tasks[0]
		q.tasks = q.tasks[1:]
		q.mu.Unlock()
		task()
	}
}
