package web

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/tfkube/tfkube/examples"
)

// BenchmarkPlan plans the four resources of examples/deploy over loopback, on every core.
func BenchmarkPlan(b *testing.B) {
	all := must(examples.All())
	body := must(json.Marshal(all[slices.IndexFunc(all, func(e examples.Example) bool { return e.Name == "deploy" })].Request))
	server := httptest.NewServer(newServer(Limits{}))
	defer server.Close()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			answer := must(server.Client().Post(server.URL+"/api/v1/plan", jsonType, bytes.NewReader(body)))
			must(io.Copy(io.Discard, answer.Body))
			if err := answer.Body.Close(); err != nil || answer.StatusCode != http.StatusOK {
				b.Error(answer.Status, err)
			}
		}
	})
}
