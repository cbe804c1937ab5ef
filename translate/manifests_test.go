package translate_test

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tfkube/tfkube/translate"
)

// TestManifests runs the scenarios of testdata/manifests. Most hold many resources that do not
// affect each other. Where there is a file "refused", it lists those that the real programs refused.
func TestManifests(t *testing.T) {
	files, _ := filepath.Glob("testdata/manifests/*.txtar")
	if len(files) == 0 {
		t.Fatal("there are no scenarios")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			s := loadScenario(t, file)
			text, refused := outcome(translate.Plan(t.Context(), s.root, s.opts))
			if recorded, err := fs.ReadFile(s.root.FS, "refused"); err == nil {
				if diff := cmp.Diff(strings.Fields(string(recorded)), refused); diff != "" {
					t.Errorf("refused (-real +predicted)\n%s", diff)
				}
			}
			if strings.Contains(text, "hunter2") {
				t.Error("a secret is shown")
			}
			s.expect(t, text)
		})
	}
}

// outcome returns all that a result says, and the sorted addresses that fail.
func outcome(result *translate.Result) (string, []string) {
	var text strings.Builder
	refused := map[string]bool{}
	say := func(kind any, address string, at *translate.Range, message string) {
		if at != nil {
			address += fmt.Sprintf(" (line %d)", at.Start.Line)
		}
		fmt.Fprintf(&text, "%s %s\n  %s\n", kind, address, strings.Join(strings.FieldsFunc(message, func(r rune) bool { return r == '\n' }), "\n  "))
	}
	for _, d := range result.Diagnostics {
		if d.Severity != translate.Error && d.Address == "" && d.Range != nil {
			continue // about the language
		}
		if say(d.Severity, d.Address, d.Range, d.Summary+"\n"+d.Detail); d.Severity == translate.Error {
			refused[d.Address] = true
		}
	}
	for _, f := range result.Findings {
		if say(f.Kind, f.Address, f.Range, f.Message); f.Kind == translate.ApplyRefused {
			refused[f.Address] = true
		}
	}
	for _, u := range result.Unpredicted {
		say("unpredicted", u.Address, nil, u.Reason)
	}
	return text.String(), slices.Sorted(maps.Keys(refused))
}

// largeDefinition has 3,906 described fields, about as many as the largest in common use.
func largeDefinition() string {
	var schema func(depth int) string
	schema = func(depth int) string {
		description := `"description": "` + strings.Repeat("A sentence about this field. ", 4) + `"`
		if depth == 0 {
			return `{"type": "string", "default": "x", ` + description + `}`
		}
		child := schema(depth - 1)
		return fmt.Sprintf(`{"type": "object", %s, "properties": {"a": %[2]s, "b": %[2]s, "c": %[2]s, "d": %[2]s, "e": %[2]s}}`, description, child)
	}
	return `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "widgets.shop.example"},
		"spec": {"group": "shop.example", "scope": "Namespaced", "names": {"kind": "Widget", "plural": "widgets"}, "versions": [
		{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": ` + schema(5) + `}}}}]}}`
}

func BenchmarkManifests(b *testing.B) {
	const manifests = `resource "kubernetes_manifest" "this" {
		count    = %d
		manifest = { %s, metadata = { name = "n${count.index}", namespace = "default" } }
	}`
	const widget = `apiVersion = "shop.example/v1", kind = "Widget", spec = { a = { b = { c = { d = { e = "y" } } } } }`
	const deployment = `apiVersion = "apps/v1", kind = "Deployment", spec = {
		selector = { matchLabels = { app = "web" } }
		template = { metadata = { labels = { app = "web" } }, spec = { containers = [{ name = "web", image = "nginx" }] } }
	}`
	definition := []byte(largeDefinition())
	withDefinition := translate.Options{Cluster: []translate.File{{Name: "crd.json", Data: definition}}}
	for _, bench := range []struct {
		name, config string
		opts         translate.Options
	}{
		{"large definition", `resource "kubernetes_manifest" "this" { manifest = jsondecode(file("crd.json")) }`, translate.Options{}},
		{"1 custom resource", fmt.Sprintf(manifests, 1, widget), withDefinition},
		{"1000 custom resources", fmt.Sprintf(manifests, 1000, widget), withDefinition},
		{"1 deployment", fmt.Sprintf(manifests, 1, deployment), translate.Options{}},
		{"1000 deployments", fmt.Sprintf(manifests, 1000, deployment), translate.Options{}},
	} {
		b.Run(bench.name, func(b *testing.B) {
			root := translate.Root{FS: fstest.MapFS{"main.tf": {Data: []byte(bench.config)}, "crd.json": {Data: definition}}, Path: "."}
			b.ReportAllocs()
			for b.Loop() {
				if text, _ := outcome(translate.Plan(b.Context(), root, bench.opts)); text != "" {
					b.Fatal(text)
				}
			}
		})
	}
}
