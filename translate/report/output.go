package report

import (
	"io"
	"runtime"

	"github.com/tfkube/tfkube/translate/internal/parallel"
)

// batchSize is how many items are worth a goroutine.
const batchSize = 32

// output writes a report in pieces, and does nothing more after a write fails.
type output struct {
	w   io.Writer
	buf []byte
	err error
}

func (o *output) add(text string) { o.buf = append(o.buf, text...) }

func (o *output) flush() error {
	o.write(o.buf)
	o.buf = o.buf[:0]
	return o.err
}

func (o *output) write(data []byte) {
	if o.err == nil && len(data) > 0 {
		_, o.err = o.w.Write(data)
	}
}

// each prints n items in order. Many items are encoded on every core, a round
// of batches at a time, so that memory does not grow with the report.
func (o *output) each(n int, appendItem func(buf []byte, i int) []byte) {
	appendBatch := func(buf []byte, start int) []byte {
		for i := start; i < min(start+batchSize, n); i++ {
			buf = appendItem(buf, i)
		}
		return buf
	}
	if n <= batchSize {
		o.buf = appendBatch(o.buf, 0)
		return
	}
	batches := make([][]byte, runtime.GOMAXPROCS(0))
	tasks := make([]func(), len(batches))
	for start := 0; start < n && o.flush() == nil; start += len(batches) * batchSize {
		for i := range tasks {
			tasks[i] = func() { batches[i] = appendBatch(batches[i][:0], start+i*batchSize) }
		}
		parallel.Do(tasks...)
		for _, batch := range batches {
			o.write(batch)
		}
	}
}
