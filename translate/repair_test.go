package translate_test

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tfkube/tfkube/translate"
)

// resaved returns the scenario's root with every configuration file rewritten.
func resaved(t *testing.T, s scenario, rewrite func(string) string) translate.Root {
	t.Helper()
	fsys := fstest.MapFS{}
	for _, file := range s.archive.Files {
		text := string(file.Data)
		if strings.HasPrefix(file.Name, "config/") && strings.Contains(file.Name, ".tf") {
			text = rewrite(text)
		}
		fsys[file.Name] = &fstest.MapFile{Data: []byte(text)}
	}
	return translate.Root{FS: fsys, Path: s.root.Path}
}

func TestRepairKeepsHowFilesAreSaved(t *testing.T) {
	ways := map[string]func(string) string{
		"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"byte order mark": func(text string) string { return "\ufeff" + text },
		"accents":         func(text string) string { return "# déjà vu\n" + text },
	}
	for _, s := range loadScenarios(t) {
		clean := translate.Repair(t.Context(), s.root, s.opts)
		for name, rewrite := range ways {
			var want, got []string
			for _, file := range clean.Files {
				want = append(want, rewrite(string(file.After)))
			}
			for _, file := range translate.Repair(t.Context(), resaved(t, s, rewrite), s.opts).Files {
				got = append(got, string(file.After))
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s with %s (-want +got)\n%s", s.file, name, diff)
			}
		}
	}
}

func TestRepairFollowsTheLayoutAroundIt(t *testing.T) {
	source := func(httpGet string) string {
		return "resource \"kubernetes_pod_v1\" \"web\" {\n\tmetadata { name = \"web\" }\n\tspec {\n\t\tcontainer {\n" +
			"\t\t\tname = \"web\"\n\t\t\timage = \"nginx:1.27\"\n\t\t\treadiness_probe {\n\t\t\t\t" + httpGet + "\n\t\t\t}\n\t\t}\n\t}\n}"
	}
	patch := translate.Repair(t.Context(), module(source("http_get { port = 80 }")), translate.Options{})
	want := source("http_get {\n\t\t\t\t\tport = 80\n\t\t\t\t\tpath = \"/\"\n\t\t\t\t}")
	if len(patch.Files) != 1 {
		t.Fatalf("got %s", encoded(t, patch))
	}
	if diff := cmp.Diff(want, string(patch.Files[0].After)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func applied(source []byte, edits []translate.Edit) []byte {
	for _, edit := range slices.Backward(edits) {
		source = slices.Concat(source[:edit.Range.Start.Byte], []byte(edit.Text), source[edit.Range.End.Byte:])
	}
	return source
}

func TestEachFixStandsAlone(t *testing.T) {
	for _, s := range loadScenarios(t) {
		s.opts.Fixes = true
		for _, f := range translate.Plan(t.Context(), s.root, s.opts).Findings {
			if f.Fix == nil || len(f.Fix.Edits) == 0 {
				continue
			}
			root := resaved(t, s, func(text string) string { return text })
			name := "config/" + f.Fix.Edits[0].Range.Filename
			before, _ := fs.ReadFile(root.FS, name)
			root.FS.(fstest.MapFS)[name].Data = applied(before, f.Fix.Edits)
			after := translate.Plan(t.Context(), root, s.opts)
			if after.Failed() || slices.ContainsFunc(after.Findings, func(g translate.Finding) bool { return g.Rule == f.Rule && g.Address == f.Address }) {
				t.Errorf("%s: %q does not remove %s", s.file, f.Fix.Description, f.Rule)
			}
		}
		for _, file := range translate.Repair(t.Context(), s.root, s.opts).Files {
			if !bytes.Equal(applied(file.Before, file.Edits), file.After) {
				t.Errorf("%s: the edits of %s do not give its new contents", s.file, file.Name)
			}
		}
	}
}

func TestRepairChangesNoOtherObject(t *testing.T) {
	// Respelling the local would cure the limit range, and change the config map.
	root := module("locals {\n  size = \"1.5Gi\"\n}\n" + strings.Replace(limitRange, `"1.5Gi"`, "local.size", 1) + configMap("web", "{ size = local.size }"))
	if patch := translate.Repair(t.Context(), root, translate.Options{}); len(patch.Files) != 0 || len(patch.Remaining) != 1 {
		t.Errorf("got %s", encoded(t, patch))
	}
}

func TestPatchHidesSecretsInItsContext(t *testing.T) {
	const secret = "hunter2-hunter2"
	root := files(map[string]string{
		"main.tf":          "variable \"size\" {}\nvariable \"token\" {\n  sensitive = true\n}\n" + strings.Replace(limitRange, `"1.5Gi"`, "var.size", 1),
		"terraform.tfvars": "token = \"" + secret + "\"\nsize  = \"1.5Gi\"\n",
	})
	patch := translate.Repair(t.Context(), root, translate.Options{})
	if text := encoded(t, patch); len(patch.Files) != 1 || strings.Contains(text, secret) || !bytes.Contains(patch.Files[0].After, []byte(secret)) {
		t.Errorf("got %s", text)
	}
}
