package simulate

import (
	"context"

	"github.com/tfkube/tfkube/translate/internal/parallel"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// A backlog holds the instances that a run has begun, and not concluded.
//
// All that touches a cluster or the run happens on one goroutine, in the order of the walk, so the
// outcome never varies. The work on one instance's own values is left to the other cores meanwhile.
type backlog struct {
	ctx         context.Context
	queue       parallel.Queue
	conclusions []func()
}

// A conclusion records the outcome of an instance in its run, and returns what references to it see.
type conclusion func() *value.Value

func concluded(state *value.Value) conclusion { return func() *value.Value { return state } }

// aside has work done by the time that anything is concluded, unless the run is interrupted.
func (b *backlog) aside(work func()) {
	b.queue.Add(func() {
		if b.ctx.Err() == nil {
			work()
		}
	})
}

func (b *backlog) then(conclude func()) { b.conclusions = append(b.conclusions, conclude) }

// clear concludes all that has been begun. Whatever looks at the outcome of another instance calls it first.
func (b *backlog) clear() {
	b.queue.Wait()
	for _, conclude := range b.conclusions {
		if b.ctx.Err() == nil {
			conclude()
		}
	}
	b.conclusions = nil
}
