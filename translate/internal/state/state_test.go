package state_test

import (
	"strings"
	"testing"

	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/state"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/value/valuetest"
	"github.com/tfkube/tfkube/translate/internal/version"
)

func stored(provider, instance string) string {
	return `{"version": 4, "resources": [{"mode": "managed", "type": "t", "name": "n", "provider": ` + provider + `, "instances": [` + instance + `]}]}`
}

func only(t *testing.T, text string) *state.Instance {
	t.Helper()
	file, err := state.Parse([]byte(text))
	if err != nil || len(file.Instances) != 1 {
		t.Fatalf("got %v, %v", file, err)
	}
	return file.Instances[0]
}

func TestProviderConfigurations(t *testing.T) {
	for written, want := range map[string]string{
		`"provider[\"registry.terraform.io/hashicorp/kubernetes\"]"`:             "kubernetes",
		`"module.a.provider[\"registry.opentofu.org/hashicorp/kubernetes\"].eu"`: "module.a.kubernetes.eu",
		`"module.a.provider.kubernetes.eu"`:                                      "module.a.kubernetes.eu",
	} {
		if got := only(t, stored(written, `{}`)); got.Configuration != want || !strings.HasSuffix(got.Provider, "kubernetes") {
			t.Errorf("%s gives %q of %q, want %q", written, got.Configuration, got.Provider, want)
		}
	}
}

func TestADynamicAttributeKeepsItsType(t *testing.T) {
	got := only(t, stored(`""`, `{"attributes": {"m": {"value": {"a": [1], "b": [1]}, "type": ["object", {"a": ["list", "number"], "b": ["tuple", ["number"]]}]}}}`)).Whole().Get("m")
	if !got.Get("a").Is(value.Uniform) || got.Get("b").Is(value.Uniform) || got.Get("b").First().Int() != 1 {
		t.Errorf("got %s", valuetest.Spell(got))
	}
}

func TestTheLastMemberOfANameCounts(t *testing.T) {
	got := only(t, stored(`""`, `{"attributes": {"b": 1, "a": {"\u0078": [], "x": "\u00e9"}, "b": [true, 2.50]}}`)).Whole()
	want := value.FromNative(map[string]any{"a": map[string]any{"x": "é"}, "b": []any{true, 2.5}})
	if !value.Equal(got, want) {
		t.Errorf("got %s", valuetest.Spell(got))
	}
}

func TestCostlyValuesAreStandIns(t *testing.T) {
	for _, costly := range []string{"1e999999999", strings.Repeat("[", 1000) + strings.Repeat("]", 1000)} {
		if got := only(t, stored(`""`, `{"attributes": {"a": `+costly+`}}`)).Whole(); !got.Contains(value.StandIn) {
			t.Errorf("%.20s is read", costly)
		}
	}
}

func TestPublic(t *testing.T) {
	for _, c := range []struct {
		typeName, path, text string
		want                 bool
	}{
		{"aws_region", "name", "eu-1", true},
		{"aws_db_instance", "address", "db.internal", true},
		{"aws_eks_cluster", "endpoint", "https://a.example.com", true},
		{"aws_lb", "ip_addresses", "10.0.0.1", true},
		{"aws_kms_key", "key_arn", "arn:aws:kms:eu-1:1:key/a", true},
		{"terraform_remote_state", "outputs.subnet_ids", "subnet-1", true},
		{"random_pet", "id", "calm-cat", true},
		{"random_password", "result", "hunter2", false},
		{"random_string", "id", "hunter2", false},
		{"aws_ssm_parameter", "value", "hunter2", false},
		{"vault_generic_secret", "data.name", "hunter2", false},
		{"vault_approle_auth_backend_role_secret_id", "secret_id", "hunter2", false},
		{"terraform_remote_state", "outputs.anything", "hunter2", false},
		{"terraform_remote_state", "outputs.database_url", "postgres://app:hunter2@db", false},
		{"terraform_remote_state", "outputs.slack_url", "https://hooks.example.com/hunter2", false},
		{"terraform_remote_state", "outputs.db_address", "app:hunter2@db", false},
	} {
		var path value.Path
		for key := range strings.SplitSeq(c.path, ".") {
			path = path.Key(key)
		}
		if inst := (state.Instance{Address: state.Address{Type: c.typeName}}); inst.Public(path, value.String(c.text)) != c.want {
			t.Errorf("%s %s = %q: want public to be %t", c.typeName, c.path, c.text, c.want)
		}
	}
}

func TestSparse(t *testing.T) {
	block := release.Load(version.Must("2.38.0")).Resource("kubernetes_pod_v1")
	inst := only(t, stored(`""`, `{"attributes": {"gone": 1, "timeouts": null, "metadata": [{"name": "a", "labels": {"empty": ""}, "generation": 0}],
		"spec": [{"host_pid": false, "hostname": ["wrong"], "volume": [{"empty_dir": [null]}], "container": [{"resources": [{"limits": [{"cpu": "1", "memory": ""}]}]}]}]}}`))
	want := `{"metadata":[{"labels":{"empty":""},"name":"a"}],"spec":[{"container":[{"resources":[{"limits":{"cpu":"1"}}]}],"volume":[{"empty_dir":[{}]}]}]}`
	if got := valuetest.Spell(inst.Sparse(block)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(stored(`"provider.kubernetes"`, `{"attributes": {"spec": [{"port": [{"port": 80}]}]}, "sensitive_attributes": [[{"value": "spec"}]]}`))
	f.Add(`{"format_version": "1.2", "resource_changes": [{"change": {"before": {"a": 1}, "after": {}, "after_unknown": {"a": true}, "replace_paths": [["a", 0]]}}]}`)
	block := release.Load(version.Must("2.38.0")).Resource("kubernetes_service_v1")
	f.Fuzz(func(_ *testing.T, text string) {
		state.Is([]byte(text))
		file, err := state.Parse([]byte(text))
		if err != nil {
			return
		}
		for _, inst := range append(file.Applied, file.Instances...) {
			file.Conceal(inst.Sparse(block))
		}
		if file.Plan != nil {
			for _, change := range file.Plan.Changes {
				change.Replace()
				change.After.Sparse(block)
			}
		}
	})
}
