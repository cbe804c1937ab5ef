package main

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	progressDelay    = 2 * time.Second
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// progress keeps one line of a terminal up to date while a long run lasts.
type progress struct {
	mu   sync.Mutex
	step string
	done int

	stopping chan struct{}
	drawing  sync.WaitGroup
}

func startProgress(terminal io.Writer) *progress {
	p := &progress{step: "reading", stopping: make(chan struct{})}
	p.drawing.Go(func() { p.draw(terminal) })
	return p
}

func (p *progress) update(step string, done int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.step, p.done = step, done
}

// stop returns once the line is erased.
func (p *progress) stop() {
	close(p.stopping)
	p.drawing.Wait()
}

func (p *progress) draw(terminal io.Writer) {
	started := time.Now()
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-p.stopping:
			if wait != progressDelay {
				fmt.Fprint(terminal, eraseLine)
			}
			return
		case <-time.After(wait):
			p.mu.Lock()
			step, done := p.step, p.done
			p.mu.Unlock()
			fmt.Fprintf(terminal, "%s%s: %d done (%s)", eraseLine, step, done, time.Since(started).Truncate(time.Second))
		}
	}
}
