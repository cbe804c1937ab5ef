package release_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

func TestEveryBlockParsesSorted(t *testing.T) {
	seen := make(map[*schema.Block]bool)
	var visit func(where string, block *schema.Block)
	visit = func(where string, block *schema.Block) {
		if seen[block] {
			return
		}
		seen[block] = true
		if !slices.IsSortedFunc(block.Fields, func(a, b *schema.Field) int { return strings.Compare(a.Name, b.Name) }) {
			t.Errorf("%s is not sorted", where)
		}
		for _, f := range block.Fields {
			if f.Type == schema.Object || f.Elem == schema.Object {
				visit(where+"."+f.Name, f.Block)
			}
		}
	}
	for _, v := range release.Versions() {
		r := release.Load(v)
		visit(v.String(), r.Provider())
		for _, name := range r.ResourceTypes() {
			visit(v.String()+" "+name, r.Resource(name))
		}
		for _, name := range r.DataSourceTypes() {
			visit(v.String()+" data."+name, r.DataSource(name))
		}
	}
}

func TestNearest(t *testing.T) {
	for asked, want := range map[string]string{
		"2.38.0": "2.38.0", "1.13.4": "1.13.3", "2.0.0": "2.0.1", "2.1.0": "2.0.3", "0.1.0": "1.11.0", "2.99.0": "2.38.0",
	} {
		if got := release.Nearest(version.Must(asked)); got.String() != want {
			t.Errorf("Nearest(%s) = %s, want %s", asked, got, want)
		}
	}
}

// The releases in which each flag changes were read from the provider's source.
func TestFlagsChangeWhereTheSourceDoes(t *testing.T) {
	computed := func(f *schema.Field) bool { return f.Computed }
	forceNew := func(f *schema.Field) bool { return f.ForceNew }
	suppressed := func(f *schema.Field) bool { return f.Suppress != 0 }
	defaults := func(text string) func(*schema.Field) bool {
		return func(f *schema.Field) bool { return f.Default != nil && f.Default.Text() == text }
	}
	for _, tt := range []struct {
		typeName, path string
		flag           func(*schema.Field) bool
		holds          version.Range
	}{
		{"pod", "spec.volume", computed, version.Before("2.19.0")},
		{"pod", "spec.container.volume_mount", computed, version.Before("2.3.0")},
		{"pod", "spec.container.image", forceNew, version.Since("2.0.0")},
		{"pod", "spec.automount_service_account_token", defaults("true"), version.Since("2.0.0")},
		{"deployment", "spec.template.spec.volume.empty_dir.size_limit", defaults("0"), version.Between("1.13.0", "1.13.2")},
		{"deployment", "spec.template.spec.volume.empty_dir.size_limit", forceNew, version.Between("1.13.0", "1.13.2")},
		{"deployment", "spec.template.spec.init_container", forceNew, version.Before("2.0.0")},
		{"deployment", "spec.replicas", defaults("1"), version.Before("2.0.0")},
		{"cron_job", "spec.job_template.spec.template.spec.hostname", forceNew, version.Before("2.1.0")},
		{"job", "spec.backoff_limit", defaults("6"), version.Since("2.21.0")},
		{"persistent_volume", "spec.capacity", suppressed, version.Since("2.0.3")},
		{"secret", "data", suppressed, version.Since("2.36.0")},
	} {
		var path value.Path
		for name := range strings.SplitSeq(tt.path, ".") {
			path = path.Key(name)
		}
		for _, v := range release.Versions() {
			f := release.Load(v).Resource("kubernetes_" + tt.typeName).FieldAt(path)
			if got := f.Name == path[len(path)-1].Key && tt.flag(f); got != tt.holds.Has(v) {
				t.Errorf("%s %s in %s: the flag is %v", tt.typeName, tt.path, v, got)
			}
		}
	}
}

func TestDataSourcesHaveTheDefaultNamespace(t *testing.T) {
	for _, v := range release.Versions() {
		r := release.Load(v)
		for _, name := range r.DataSourceTypes() {
			metadata := r.DataSource(name).Field("metadata")
			if metadata == nil || !metadata.IsBlock || name == "kubernetes_resource" { // that one also reads cluster-wide kinds
				continue
			}
			if f := metadata.Block.Field("namespace"); f != nil && f.Default.Text() != "default" {
				t.Errorf("%s of %s has no default namespace", name, v)
			}
		}
	}
}

func TestAbsentTypeIsNil(t *testing.T) {
	for v, name := range map[string]string{"2.6.1": "kubernetes_pod_v1", "3.0.0": "kubernetes_pod_security_policy", "3.1.0": "kubernetes_pods"} {
		if release.Load(version.Must(v)).Resource(name) != nil {
			t.Errorf("%s has %s", v, name)
		}
	}
}
