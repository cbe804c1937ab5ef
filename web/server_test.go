package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/report"
)

const configMap = `
variable "name" { default = "app" }
variable "data" { default = {} }
resource "kubernetes_config_map_v1" "app" {
  metadata { name = var.name }
  data = var.data
}`

type object = map[string]any

// newServer has no time limit to speak of, so that a busy machine fails no test.
func newServer(limits Limits) *Server {
	limits.Time = time.Hour
	return New(Config{Limits: limits})
}

// ask sends a request. A body that is not a string is sent as JSON.
func ask(t testing.TB, s http.Handler, method, target string, body any, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	text, isText := body.(string)
	if !isText && body != nil {
		encoded, err := json.Marshal(body)
		if err != nil {
			t.Fatal(err)
		}
		text, headers = string(encoded), append(headers, "Content-Type", "application/json; charset=utf-8")
	}
	r := httptest.NewRequestWithContext(t.Context(), method, target, strings.NewReader(text))
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func expect(t testing.TB, w *httptest.ResponseRecorder, status int, text string) {
	t.Helper()
	if w.Code != status || !strings.Contains(w.Body.String(), text) {
		t.Errorf("want %d with %q, got %d: %.600s", status, text, w.Code, w.Body)
	}
}

func TestRequests(t *testing.T) {
	files := object{"main.tf": configMap}
	s := newServer(Limits{Files: 3, BodyBytes: 2000})
	for name, c := range map[string]struct {
		target  string
		body    any
		headers []string
		status  int
		want    string
	}{
		"curl --data-binary": {"convert?var=name%3Dweb", configMap, []string{"Content-Type", "application/x-www-form-urlencoded"}, 200, `"name":"web"`},
		"versions in query":  {"plan?provider_version=2.38.0&kubernetes_version=1.30", configMap, nil, 200, `"provider":"2.38.0","kubernetes":"1.30`},
		"bare switch":        {"convert?live", configMap, nil, 200, `"uid"`},
		"YAML":               {"convert?output=yaml", configMap, nil, 200, "kind: ConfigMap\n"},
		"typed variable":     {"convert", object{"files": files, "variables": object{"name": "web", "data": object{"a": "${b}"}}}, nil, 200, `"a":"${b}"`},
		"edit":               {"plan", object{"files": files, "prior_files": object{"main.tf": ""}}, nil, 200, `"actions":["create"]`},
		"root in a folder": {"convert", object{"path": "envs/prod", "files": object{
			"envs/prod/main.tf": `module "m" { source = "../../app" }`, "./app/main.tf": configMap}}, nil, 200, `"ConfigMap"`},

		"bad configuration": {"plan?output=text", "resource {", nil, 422, `"filename":"main.tf"`},
		"bad version":       {"plan?provider_version=x", configMap, nil, 422, "Invalid provider version"},
		"no body":           {"plan", "", nil, 422, "No configuration files"},
		"no files":          {"plan", object{}, nil, 422, "No configuration files"},
		"name outside":      {"plan", object{"files": object{"../main.tf": ""}}, nil, 422, "Invalid file name"},
		"file as folder":    {"plan", object{"files": object{"a": "", "a/b.tf": ""}}, nil, 400, "cannot both be files"},
		"unknown field":     {"plan", object{"file": files}, nil, 400, `unknown field \"file\"`},
		"wrong type":        {"plan", object{"files": []string{}}, nil, 400, "cannot hold a JSON array"},
		"HCL as JSON":       {"plan", configMap, []string{"Content-Type", jsonType}, 400, "another Content-Type"},
		"two documents":     {"plan", "{}{}", []string{"Content-Type", jsonType}, 400, "goes on after"},
		"unknown parameter": {"plan?provider-version=1", configMap, nil, 400, "provider_version"},
		"bad switch":        {"plan?live=maybe", configMap, nil, 400, "true or false"},
		"unknown format":    {"plan?output=yaml", configMap, nil, 400, "choose one of"},
		"compressed":        {"plan", configMap, []string{"Content-Encoding", "gzip"}, 415, "compressed"},
		"too large":         {"plan", strings.Repeat("#", 2001), nil, 413, "2000 bytes"},
		"too many files":    {"plan", object{"files": object{"a": "", "b": "", "c": "", "d": ""}}, nil, 413, "3 files"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, ask(t, s, http.MethodPost, "/api/v1/"+c.target, c.body, c.headers...), c.status, c.want)
		})
	}
	expect(t, ask(t, s, http.MethodGet, "/api/v1/nothing", nil), 404, `"diagnostics"`)
	expect(t, ask(t, s, http.MethodGet, "/api/v1/plan", nil), 405, "takes POST")
	expect(t, ask(t, s, http.MethodPost, "/healthz", nil), 405, "takes GET")
}

func TestARequestReadsOnlyItsOwnFiles(t *testing.T) {
	t.Setenv("TF_VAR_name", "from-environment")
	s := newServer(Limits{})
	expect(t, ask(t, s, http.MethodPost, "/api/v1/convert", configMap), 200, `"name":"app"`)

	dir := t.TempDir()
	t.Chdir(dir)
	if err := os.CopyFS(dir, fstest.MapFS{"note.txt": {Data: []byte("private")}, "module/main.tf": {Data: []byte(configMap)}}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"note.txt", filepath.ToSlash(dir) + "/note.txt", "../" + filepath.Base(dir) + "/note.txt"} {
		source := strings.Replace(configMap, "var.data", `{ a = file("`+name+`") }`, 1)
		expect(t, ask(t, s, http.MethodPost, "/api/v1/convert", source), 422, "no file exists")
	}
	expect(t, ask(t, s, http.MethodPost, "/api/v1/convert", `module "m" { source = "./module" }`), 422, "Unreadable module")
}

func TestAssets(t *testing.T) {
	s := newServer(Limits{})
	page := ask(t, s, http.MethodGet, "/", nil)
	expect(t, page, 200, "<html")
	if policy := page.Header().Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	expect(t, ask(t, s, http.MethodHead, "/", nil), 200, "")
	expect(t, ask(t, s, http.MethodGet, "/", nil, "If-None-Match", page.Header().Get("ETag")), 304, "")
}

func TestCompression(t *testing.T) {
	s := newServer(Limits{})
	for target, method := range map[string]string{"/openapi.json": http.MethodGet, "/api/v1/plan?provenance": http.MethodPost} {
		plain := ask(t, s, method, target, configMap, "Accept-Encoding", "br, gzip;q=0")
		packed := ask(t, s, method, target, configMap, "Accept-Encoding", "br, gzip; q=0.5")
		reader, err := gzip.NewReader(packed.Body)
		if err != nil || packed.Header().Get("Content-Encoding") != "gzip" {
			t.Fatalf("%s: %v, %v", target, err, packed.Header())
		}
		if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, plain.Body.Bytes()) {
			t.Errorf("%s differs once it is unpacked: %v", target, err)
		}
	}
}

func TestLogsHoldNoInput(t *testing.T) {
	var logs bytes.Buffer
	s := New(Config{Limits: Limits{Time: time.Hour}, Logger: slog.New(slog.NewJSONHandler(&logs, nil))})
	s.router.Post("/bug", simulation(s, func(context.Context, translate.Root, translate.Options) *translate.Result {
		panic("swordfish")
	}, report.PlanFormats()))

	expect(t, ask(t, s, http.MethodPost, "/api/v1/plan?var=name%3Dswordfish", "swordfish {"), 422, "")
	expect(t, ask(t, s, http.MethodGet, "/swordfish", nil), 404, "")
	expect(t, ask(t, s, http.MethodPost, "/bug", configMap), 500, "Internal error")
	if text := logs.String(); strings.Contains(text, "swordfish") || !strings.Contains(text, `"route":"/api/v1/plan","status":422`) {
		t.Errorf("the log is:\n%s", text)
	}
}

func TestShutdownFinishesRequests(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	closed := make(chan struct{})
	s := newServer(Limits{})
	s.router.Get("/slow", func(w http.ResponseWriter, r *http.Request) {
		stop()
		<-closed
		health(w, r)
	})
	served := make(chan error)
	go func() { served <- s.Serve(ctx, notifyingListener{listener, closed}) }()

	answer, err := http.Get("http://" + listener.Addr().String() + "/slow")
	if err != nil {
		t.Fatal(err)
	}
	if err := cmp.Or(answer.Body.Close(), <-served); err != nil || answer.StatusCode != http.StatusOK {
		t.Errorf("got %s, %v", answer.Status, err)
	}
}

type notifyingListener struct {
	net.Listener
	closed chan struct{}
}

func (l notifyingListener) Close() error {
	close(l.closed)
	return l.Listener.Close()
}
