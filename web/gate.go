package web

import (
	"bytes"
	"context"
	"io"
	"net/http"

	"golang.org/x/sync/semaphore"
)

const (
	// largeBody is the size from which requests are simulated one at a time.
	// Parsing can take hundreds of bytes for each byte of the source.
	largeBody = 64 << 10
	// heldAnswers sizes the memory for bodies and answers in transit, in largest answers.
	heldAnswers = 4
)

// gate shares a server's time and memory between requests.
type gate struct {
	turns, largeTurn *semaphore.Weighted
	// transit counts the bytes of the requests that wait, and of the answers being sent.
	transit *semaphore.Weighted
}

func newGate(limits Limits) *gate {
	return &gate{
		turns:     semaphore.NewWeighted(int64(limits.Requests)),
		largeTurn: semaphore.NewWeighted(1),
		transit:   semaphore.NewWeighted(int64(heldAnswers * max(limits.AnswerBytes, limits.BodyBytes))),
	}
}

// inTurn runs work once it is the turn of a request of that size. It reports false if ctx ends first.
func (g *gate) inTurn(ctx context.Context, size int, work func()) bool {
	queues := []*semaphore.Weighted{g.turns}
	if size >= largeBody {
		queues = []*semaphore.Weighted{g.largeTurn, g.turns}
	}
	for _, queue := range queues {
		if queue.Acquire(ctx, 1) != nil {
			return false
		}
		defer queue.Release(1)
	}
	work()
	return true
}

// buffer holds bytes in transit. It pays for them as they come, so that
// announcing a large body reserves nothing.
type buffer struct {
	gate     *gate
	limit    int
	tooLarge error
	data     bytes.Buffer
}

func (g *gate) newBuffer(limit int, tooLarge error) *buffer {
	return &buffer{gate: g, limit: limit, tooLarge: tooLarge}
}

// fill reads a request's body.
func (b *buffer) fill(r *http.Request) error {
	if r.ContentLength > int64(b.limit) {
		return b.tooLarge
	}
	_, err := io.Copy(b, r.Body)
	return err
}

func (b *buffer) Write(p []byte) (int, error) {
	if b.data.Len()+len(p) > b.limit {
		return 0, b.tooLarge
	}
	if !b.gate.transit.TryAcquire(int64(len(p))) {
		return 0, busy()
	}
	return b.data.Write(p)
}

func (b *buffer) release() { b.gate.transit.Release(int64(b.data.Len())) }
