package diff_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tfkube/tfkube/translate/internal/diff"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/value/valuetest"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var update = flag.Bool("update", false, "rewrite the text in testdata")

// Each archive has a change, the states before and after it, and last the printed text.
func TestGolden(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(files) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			got, golden := printed(diff.Lines(inputOf(t, archive))), &archive.Files[len(archive.Files)-1]
			if *update {
				golden.Data = []byte(got)
				if err := os.WriteFile(file, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if d := cmp.Diff(string(golden.Data), got); d != "" {
				t.Errorf("-want +got:\n%s", d)
			}
		})
	}
}

func inputOf(t *testing.T, archive *txtar.Archive) diff.Input {
	parts := map[string]string{}
	for _, file := range archive.Files {
		parts[file.Name] = string(file.Data)
	}
	var change struct {
		diff.Input
		Action             string
		Replace, Concealed json.RawMessage
	}
	if err := json.Unmarshal([]byte(parts["change"]), &change); err != nil {
		t.Fatal(err)
	}
	in := change.Input
	in.Type, in.Name, _ = strings.Cut(strings.TrimSuffix(in.Address, "[0]"), ".")
	in.Schema = schemaOf(t, in.Type)
	in.Change = plan.Change{
		Before: valuetest.Parse(t, parts["before"]), After: valuetest.Parse(t, parts["after"]),
		Replace: pathsOf(t, change.Replace), Concealed: pathsOf(t, change.Concealed),
	}
	for action := range plan.Forget + 1 {
		if strings.Join(action.Names(), ",") == change.Action {
			in.Change.Action = action
		}
	}
	return in
}

func pathsOf(t *testing.T, text []byte) (paths []value.Path) {
	for _, steps := range valuetest.Parse(t, string(text)).Items() {
		var path value.Path
		for _, step := range steps.Items() {
			if step.Kind() == value.KindNumber {
				path = path.Index(int(step.Int()))
			} else {
				path = path.Key(step.Text())
			}
		}
		paths = append(paths, path)
	}
	return paths
}

func schemaOf(t testing.TB, typeName string) *schema.Block {
	v, err := version.Parse("3.1.0")
	if err != nil {
		t.Fatal(err)
	}
	return release.Load(v).Resource(typeName)
}

func printed(lines []diff.Line) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(line.String() + "\n")
	}
	return b.String()
}

func TestHeading(t *testing.T) {
	for _, tt := range []struct {
		name   string
		action plan.Action
		in     diff.Input
		want   string // the comments, joined by |
	}{
		{"nothing", plan.NoOp, diff.Input{Address: "t.a", PreviousAddress: "t.a"}, ""},
		{"moved", plan.NoOp, diff.Input{Address: "t.a", PreviousAddress: "t.b"}, "t.b has moved to t.a"},
		{"moved and updated", plan.Update, diff.Input{Address: "t.a", PreviousAddress: "t.b"}, "t.a will be updated in-place|(moved from t.b)"},
		{"triggered", plan.DeleteCreate, diff.Input{Address: "t.a", Reason: "replace_by_triggers"}, "t.a will be replaced due to changes in replace_triggered_by"},
		{
			"imported and replaced", plan.DeleteCreate, diff.Input{Address: "t.a", ImportID: "x\ny"},
			`t.a must be replaced|(imported from "x\ny")|Warning: this will destroy the imported resource`,
		},
		{
			"no resource", plan.Delete, diff.Input{Address: "module.m.t.a[0]", Reason: "delete_because_no_resource_config"},
			"module.m.t.a[0] will be destroyed|(because t.a is not in configuration)",
		},
		{
			"no module", plan.Delete, diff.Input{Address: `module.m["k"].t.a`, Reason: "delete_because_no_module"},
			`module.m["k"].t.a will be destroyed|(because module.m["k"] is not in configuration)`,
		},
		{
			"no key", plan.Delete, diff.Input{Address: `module.m.t.a["k"]`, Reason: "delete_because_each_key"},
			`module.m.t.a["k"] will be destroyed|(because key ["k"] is not in for_each map)`,
		},
		{
			"no count", plan.Delete, diff.Input{Address: "t.a[1]", Reason: "delete_because_wrong_repetition"},
			"t.a[1] will be destroyed|(because resource does not use count)",
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			tt.in.Type, tt.in.Name, tt.in.Schema = "t", "a", &schema.Block{}
			tt.in.Change = plan.Change{Action: tt.action, Before: value.Map(), After: value.Map()}
			var comments []string
			for _, line := range diff.Lines(tt.in) {
				if line.Text == "" {
					comments = append(comments, strings.TrimPrefix(line.Note, "# "))
				}
			}
			if got := strings.Join(comments, "|"); got != tt.want {
				t.Errorf("got %s\nwant %s", got, tt.want)
			}
		})
	}
}

func updateOf(t testing.TB, typeName string, before, after *value.Value) diff.Input {
	return diff.Input{Type: typeName, Schema: schemaOf(t, typeName), Change: plan.Change{Action: plan.Update, Before: before, After: after}}
}

func TestLinesKnowTheirAttribute(t *testing.T) {
	before := valuetest.Parse(t, `{"data":{"k":"{\"a\":1}"},"metadata":[{"labels":{"a.b/c":"1"}}]}`)
	after := valuetest.Parse(t, `{"data":{"k":"{\"a\":2}"},"metadata":[{"labels":{"a.b/c":"2"}}]}`)
	got := map[string]string{}
	for _, line := range diff.Lines(updateOf(t, "kubernetes_config_map_v1", before, after)) {
		got[line.Text] = line.Attribute.String()
	}
	for text, want := range map[string]string{
		`a = 1 -> 2`:           "data.k",
		`metadata {`:           "metadata[0]",
		`"a.b/c" = "1" -> "2"`: `metadata[0].labels["a.b/c"]`,
	} {
		if got[text] != want {
			t.Errorf("%s is at %q, want %q", text, got[text], want)
		}
	}
}

func withText(text string) *value.Value {
	return value.Map().WithAt(value.PathOf("data", "k"), value.String(text))
}

// longEdit inserts a line near each end of a text of n lines, half of which are alike.
func longEdit(t testing.TB, n int) diff.Input {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprint("line ", i*(i%2))
	}
	edited := slices.Insert(slices.Insert(slices.Clone(lines), n-2, "last"), 2, "first")
	return updateOf(t, "kubernetes_config_map_v1", withText(strings.Join(lines, "\n")), withText(strings.Join(edited, "\n")))
}

func TestLongTextShowsOnlyItsEdits(t *testing.T) {
	var changed []string
	for _, line := range diff.Lines(longEdit(t, 100_000)) {
		if line.Symbol == "+" || line.Symbol == "-" {
			changed = append(changed, line.Symbol+line.Text)
		}
	}
	if d := cmp.Diff([]string{"+first", "+last"}, changed); d != "" {
		t.Error(d)
	}
}

func TestDeepJSONStaysAString(t *testing.T) {
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	if lines := diff.Lines(updateOf(t, "kubernetes_config_map_v1", value.Map(), withText(deep))); len(lines) > 10 {
		t.Errorf("%d lines", len(lines))
	}
}

// manyBlocks inserts one env block before n others, which shifts them all.
func manyBlocks(t testing.TB, n int) diff.Input {
	env := make([]*value.Value, n+1)
	for i := range env {
		env[i] = value.Map().With("name", value.String(fmt.Sprint("V", i)))
	}
	pod, path := valuetest.Parse(t, `{"spec":[{"container":[{}]}]}`), value.PathOf("spec", 0, "container", 0, "env")
	return updateOf(t, "kubernetes_pod_v1", pod.WithAt(path, value.List(env[1:]...)), pod.WithAt(path, value.List(env...)))
}

func BenchmarkLines(b *testing.B) {
	for _, bb := range []struct {
		name string
		in   diff.Input
	}{
		{"text/10000", longEdit(b, 10_000)},
		{"text/100000", longEdit(b, 100_000)},
		{"blocks/200", manyBlocks(b, 200)},
		{"blocks/2000", manyBlocks(b, 2000)},
	} {
		b.Run(bb.name, func(b *testing.B) {
			for b.Loop() {
				diff.Lines(bb.in)
			}
		})
	}
}
