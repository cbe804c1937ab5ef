package web

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/tfkube/tfkube/examples"
	"github.com/tfkube/tfkube/translate"
)

// FuzzRequest checks that no request panics or hangs in any stage. The parts are
// mutated apart, since few mutations of a whole body would get past its JSON.
// A source that starts with a brace is sent as the whole body.
func FuzzRequest(f *testing.F) {
	f.Add(`{"files": {"main.tf": "locals { a = 1 }"}, "variables": {"a": [1]}, "cluster": "kind: List"}`, "", "", "output=text")
	f.Add(configMap, "", "", "output=sarif&var=name%3Da&fragment")
	for _, example := range must(examples.All()) {
		r := example.Request
		query := url.Values{
			"provider_version": {r.ProviderVersion}, "prior_provider_version": {r.PriorProviderVersion},
			"kubernetes_version": {r.KubernetesVersion}, "provenance": {""},
		}
		f.Add(r.Files["main.tf"], r.PriorFiles["main.tf"], r.Cluster, query.Encode())
	}
	s := newServer(Limits{Limits: translate.Limits{Instances: 20, Work: 100_000}})
	f.Fuzz(func(t *testing.T, source, prior, cluster, query string) {
		body := source
		if !strings.HasPrefix(source, "{") {
			fields := object{"files": object{"main.tf": source}, "cluster": cluster}
			if prior != "" {
				fields["prior_files"] = object{"main.tf": prior}
			}
			body = string(must(json.Marshal(fields)))
		}
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/v1/plan", strings.NewReader(body))
		r.Header.Set("Content-Type", jsonType)
		r.URL.RawQuery = query
		var log strings.Builder // for the stack of a panic
		s.logger = slog.New(slog.NewTextHandler(&log, nil))
		w := httptest.NewRecorder()
		if s.ServeHTTP(w, r); w.Code >= http.StatusInternalServerError || w.Code != http.StatusOK && !json.Valid(w.Body.Bytes()) {
			t.Errorf("got %d: %s\n%s", w.Code, w.Body, &log)
		}
	})
}
