package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tfkube/tfkube/web"
)

// poster returns a function that sends a workload, and reads the answer.
func poster(url string, w Workload) func(context.Context) error {
	body := w.request()
	return func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", "application/json")
		answer, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer answer.Body.Close()
		if _, err = io.Copy(io.Discard, answer.Body); answer.StatusCode != http.StatusOK {
			return fmt.Errorf("%s: %s", url, answer.Status)
		}
		return err
	}
}

// Load sends four-resource plans at a steady rate, whether or not earlier ones have been answered.
func (b *Bench) Load(ctx context.Context) error {
	const (
		perSecond = 100
		period    = 20 * time.Second
		periods   = 3
	)
	server := httptest.NewServer(web.New(web.Config{}))
	defer server.Close()
	post := poster(server.URL+"/api/v1/plan", Fleet(4, b.Seed))

	b.heading("Seconds", "Requests", "Median", "99th percentile", "Live heap")
	for p := range periods {
		latencies := make([]time.Duration, perSecond*period/time.Second)
		failures := make([]error, len(latencies))
		var sending sync.WaitGroup
		start := time.Now()
		for i := range latencies {
			time.Sleep(time.Until(start.Add(time.Duration(i) * time.Second / perSecond)))
			sending.Go(func() {
				sent := time.Now()
				failures[i] = post(ctx)
				latencies[i] = time.Since(sent)
			})
		}
		sending.Wait()
		if err := errors.Join(failures...); err != nil {
			return err
		}
		slices.Sort(latencies)
		b.row(fmt.Sprintf("%.0f to %.0f", float64(p)*period.Seconds(), float64(p+1)*period.Seconds()), len(latencies),
			duration(latencies[len(latencies)/2]), duration(latencies[len(latencies)*99/100]), liveHeap())
	}
	return nil
}

func liveHeap() string {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return fmt.Sprintf("%.1f MB", float64(memory.HeapAlloc)/1e6)
}
