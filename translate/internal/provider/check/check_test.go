package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfkube/tfkube/translate/internal/provider/check"
	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/value/valuetest"
	"github.com/tfkube/tfkube/translate/internal/version"
)

func messages(t *testing.T, v, typeName, config string) (found []string) {
	t.Helper()
	block := release.Load(version.Must(v)).Resource("kubernetes_" + typeName)
	for _, e := range check.Config(block, valuetest.Parse(t, config)) {
		found = append(found, e.Attribute.String()+": "+e.Error())
	}
	return found
}

func TestConfigRefuses(t *testing.T) {
	for _, tt := range []struct{ name, release, typeName, config, want string }{
		{"name", "3.1.0", "config_map", `{"metadata":[{"name":"A"}]}`, "metadata[0].name: metadata.0.name a lowercase RFC 1123 subdomain"},
		{"label value", "3.1.0", "config_map", `{"metadata":[{"labels":{"a":"b c"}}]}`, `metadata[0].labels.a: metadata.0.labels ("b c") a valid label`},
		{"annotation key", "3.1.0", "config_map", `{"metadata":[{"annotations":{"a/b/c":""}}]}`, `metadata[0].annotations["a/b/c"]: metadata.0.annotations ("a/b/c")`},
		{"choice", "3.1.0", "service", `{"spec":[{"type":"nodeport"}]}`, `spec[0].type: expected spec.0.type to be one of ["ClusterIP" "ExternalName" "NodePort" "LoadBalancer"], got nodeport`},
		{"element", "3.1.0", "service", `{"spec":[{"external_ips":["10.0.0.1","x"]}]}`, "spec[0].external_ips[1]: expected spec.0.external_ips.1 to contain a valid IP, got: x"},
		{"fraction", "3.1.0", "priority_class", `{"value":1.5}`, "value: Attribute must be a whole number, got 1.5"},
		{"too few", "3.1.0", "network_policy", `{"spec":[{"policy_types":[]}]}`, "spec[0].policy_types: Not enough list items"},
		{"too many", "3.1.0", "service", `{"spec":[{"ip_families":["IPv4","IPv6","IPv4"]}]}`, "spec[0].ip_families: Too many list items"},
		{"mode", "3.1.0", "pod", `{"spec":[{"volume":[{"secret":[{"default_mode":"420"}]}]}]}`, "spec[0].volume[0].secret[0].default_mode: spec.0.volume.0.secret.0.default_mode: value 420 should start with '0'"},
		{"empty quantity", "1.13.2", "pod", `{"spec":[{"volume":[{"empty_dir":[{"size_limit":""}]}]}]}`, "spec[0].volume[0].empty_dir[0].size_limit: spec.0.volume.0.empty_dir.0.size_limit. : quantities must match"},
		{"whole percentage", "2.0.1", "pod_disruption_budget", `{"spec":[{"min_available":"100%"}]}`, "spec[0].min_available: spec.0.min_available: '100%' is not between"},
		{"time zone in a schedule", "3.1.0", "cron_job_v1", `{"spec":[{"schedule":"TZ=UTC * * * * *"}]}`, `spec[0].schedule: "spec.0.schedule" should be an valid Cron expression`},
		{"conflict", "3.1.0", "secret", `{"data":{},"data_wo":{}}`, `data_wo: Conflicting configuration arguments: "data_wo": conflicts with data`},
		{"companion", "3.1.0", "secret", `{"data_wo_revision":1}`, "data_wo_revision: Missing required argument: \"data_wo_revision\": all of `data_wo,data_wo_revision` must be specified"},
		{"neither", "3.1.0", "env", `{}`, "container: Invalid combination of arguments: \"container\": one of `container,init_container` must be specified"},
		{"both", "3.1.0", "env", `{"container":"a","init_container":"b"}`, `container: Invalid combination of arguments: "container": only one of`},
		{"none", "3.1.0", "annotations", `{}`, `annotations: Missing required argument: "annotations": one of`},
		{"beside a stand-in", "3.1.0", "config_map", `{"metadata":[{"name":"A","namespace":"$x"}]}`, "metadata[0].name: "},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := messages(t, tt.release, tt.typeName, tt.config); len(got) == 0 || !strings.HasPrefix(got[0], tt.want) {
				t.Errorf("got %q, want one that starts %q", got, tt.want)
			}
		})
	}
}

func TestConfigAccepts(t *testing.T) {
	for _, tt := range []struct{ name, release, typeName, config string }{
		{"choice beside None", "2.13.1", "service", `{"spec":[{"session_affinity":"ClientIP"}]}`},
		{"role name", "3.1.0", "cluster_role", `{"metadata":[{"name":"system:Reader"}]}`},
		{"upper-case annotation prefix", "3.1.0", "config_map", `{"metadata":[{"annotations":{"Example.com/a":""}}]}`},
		{"null member", "3.1.0", "config_map", `{"metadata":[{"labels":{"a b":null}}]}`},
		{"name and prefix with a namespace", "3.1.0", "config_map", `{"metadata":[{"name":"a","generate_name":"a-"}]}`},
		{"empty quantity before its validator", "1.13.1", "pod", `{"spec":[{"volume":[{"empty_dir":[{"size_limit":""}]}]}]}`},
		{"whole percentage", "3.1.0", "pod_disruption_budget_v1", `{"spec":[{"min_available":"100%"}]}`},
		{"kind in any case", "3.1.0", "env", `{"container":"a","kind":"deployment"}`},
		{"stand-ins", "3.1.0", "config_map", `{"metadata":[{"name":"$x","labels":{"a":"$x"},"annotations":"$x"}]}`},
		{"beside a pending value", "3.1.0", "config_map", `{"metadata":[{"name":"A","namespace":"?"}]}`},
		{"stand-in that may be null", "3.1.0", "namespace", `{"metadata":[{"name":"a","generate_name":"$x"}]}`},
		{"stand-in that may be set", "3.1.0", "env", `{"container":"$x"}`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := messages(t, tt.release, tt.typeName, tt.config); got != nil {
				t.Errorf("got %q, want nothing", got)
			}
		})
	}
}

// A validator that refuses its field's default was mistaken for another.
func TestDefaultsAreAccepted(t *testing.T) {
	eachField(func(f *schema.Field) {
		if f.Default.Text() != "" {
			for _, e := range check.Attribute(f, value.PathOf(f.Name), f.Default) {
				t.Error(&e)
			}
		}
	})
}

// validated returns one field for each validator in any release.
func validated() map[string]*schema.Field {
	fields := make(map[string]*schema.Field)
	eachField(func(f *schema.Field) {
		for _, validator := range f.Validators {
			one := *f
			one.Validators, one.Sensitive, one.MinItems = []schema.Validator{validator}, false, 0
			fields[validator.Name] = &one
		}
	})
	return fields
}

func eachField(do func(*schema.Field)) {
	seen := make(map[*schema.Block]bool)
	var visit func(*schema.Block)
	visit = func(block *schema.Block) {
		if block == nil || seen[block] {
			return
		}
		seen[block] = true
		for _, f := range block.Fields {
			do(f)
			visit(f.Block)
		}
	}
	for _, v := range release.Versions() {
		r := release.Load(v)
		visit(r.Provider())
		for _, name := range r.ResourceTypes() {
			visit(r.Resource(name))
		}
	}
}

func TestEveryValidatorRefusesAndKeepsSecrets(t *testing.T) {
	const secret = "31337"
	for name, f := range validated() {
		if slices.Contains([]string{check.ConflictsWith, check.RequiredWith, check.ExactlyOneOf, check.AtLeastOneOf}, name) {
			continue
		}
		tries := []*value.Value{value.String(""), value.String(secret), value.String("../(%" + secret), value.String(secret + "%")}
		if f.Type == schema.Number || f.Elem == schema.Number {
			tries = []*value.Value{value.Int(0), value.Number("-" + secret), value.Number(secret + secret)}
		}
		refused := false
		for _, v := range tries {
			if f.Type == schema.Map {
				v = value.Map(value.Member{Key: "a b", Value: v})
			} else if f.IsCollection() {
				v = value.List(v)
			}
			for _, e := range check.Attribute(f, value.PathOf("x"), v.Mark(value.Sensitive)) {
				if refused = true; strings.Contains(e.Error(), secret) {
					t.Errorf("%s shows a sensitive value: %s", name, &e)
				}
			}
		}
		if !refused {
			t.Errorf("%s refuses nothing", name)
		}
	}
}
