package web

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/report"
)

func TestRunawayInputIsRefused(t *testing.T) {
	using := func(expression string) string {
		return strings.Replace(configMap, "var.data", "{ a = jsonencode("+expression+") }", 1)
	}
	doubling := func(step string) string {
		source := `locals { v0 = "0123456789" }`
		for i := range 60 {
			source += fmt.Sprintf("\nlocals { v%d = %s }", i+1, strings.ReplaceAll(step, "V", fmt.Sprint("local.v", i)))
		}
		return source + using("local.v60")
	}
	// The time limit is out of reach, so each input must meet a limit that is counted.
	s := newServer(Limits{})
	for name, source := range map[string]string{
		"nested lists":    using(strings.Repeat("[", 50_000) + strings.Repeat("]", 50_000)),
		"nested blocks":   strings.Repeat("a {\n", 20_000) + strings.Repeat("}\n", 20_000),
		"nested for":      using("[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]]"),
		"setproduct":      using("setproduct(range(1000), range(1000), range(1000))"),
		"doubling string": doubling(`"${V}${V}"`),
		"doubling list":   doubling("[V, V]"),
		"own module":      `module "self" { source = "./" }`,
		"instances":       strings.Replace(configMap, "data = var.data", "count = 1000000", 1),
	} {
		t.Run(name, func(t *testing.T) {
			want := "Limit exceeded"
			if name == "own module" {
				want = "calls itself"
			}
			expect(t, ask(t, s, http.MethodPost, "/api/v1/plan", source), 422, want)
		})
	}
	expect(t, ask(t, s, http.MethodPost, "/api/v1/plan", configMap), 200, "no-op")
}

func TestOnlyTextMayFillTheLargestBody(t *testing.T) {
	holding := func(word string) object {
		text := strings.Repeat(`  "`+word+`": "some setting of the usual length",`+"\n", 20_000)
		return object{"main.tf": strings.Replace(configMap, "var.data", "{ a = <<END\n"+text+"END\n}", 1)}
	}
	s := newServer(Limits{})
	expect(t, ask(t, s, http.MethodPost, "/api/v1/plan", object{"files": holding("editedkey"), "prior_files": holding("formerkey")}), 200, `"update"`)
	expect(t, ask(t, s, http.MethodPost, "/api/v1/plan", "a = ["+strings.Repeat("1,", 1<<19)+"]"), 413, "1048576 words, numbers and signs")
}

func TestALargeAnswerIsRefused(t *testing.T) {
	s := newServer(Limits{AnswerBytes: 100})
	expect(t, ask(t, s, http.MethodPost, "/api/v1/plan", configMap), 422, "answer exceeds the size limit of 100 bytes")
}

func TestARefusalDoesNotWaitForWorkThatCannotStop(t *testing.T) {
	s, refused := New(Config{Limits: Limits{Time: 100 * time.Millisecond}}), make(chan struct{})
	s.router.Post("/stuck", s.limited(func(*http.Request, []byte, io.Writer) (reply, error) {
		<-refused
		return reply{http.StatusOK, jsonType}, nil
	}))
	server := httptest.NewServer(s)
	defer server.Close()
	defer close(refused)

	answer := must(server.Client().Post(server.URL+"/stuck", "text/plain", nil))
	defer answer.Body.Close()
	if body := must(io.ReadAll(answer.Body)); !strings.Contains(string(body), "Limit exceeded") && answer.StatusCode != http.StatusTooManyRequests {
		t.Errorf("got %s: %s", answer.Status, body)
	}
}

func TestRequestsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Config{Limits: Limits{Requests: 2, Time: time.Second}})
		s.router.Post("/stuck", simulation(s, func(context.Context, translate.Root, translate.Options) *translate.Result {
			time.Sleep(time.Minute)
			return &translate.Result{Diagnostics: []translate.Diagnostic{{Severity: translate.Error}}}
		}, report.PlanFormats()))
		var stuck sync.WaitGroup
		start := func(body string) {
			stuck.Go(func() { expect(t, ask(t, s, http.MethodPost, "/stuck", body), 422, "time limit of 1s") })
			synctest.Wait()
		}
		large := strings.Repeat("#", largeBody)

		start(large)
		expect(t, ask(t, s, http.MethodPost, "/api/v1/plan", large), 429, "busy")
		expect(t, ask(t, s, http.MethodPost, "/api/v1/plan", configMap), 200, "no-op")
		start(configMap)
		expect(t, ask(t, s, http.MethodPost, "/api/v1/plan", configMap), 429, "busy")
		expect(t, ask(t, s, http.MethodGet, "/healthz", nil), 200, "ok")

		stuck.Wait()
		expect(t, ask(t, s, http.MethodPost, "/api/v1/plan", configMap), 200, "no-op")
		if !s.gate.transit.TryAcquire(heldAnswers * int64(s.limits.AnswerBytes)) {
			t.Error("a request still holds memory")
		}
	})
}
