package typed

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// The types and data sources that do not stand for one typed object.
var (
	untypedResources   = []string{"annotations", "config_map_v1_data", "env", "labels", "manifest", "node_taint", "secret_v1_data"}
	untypedDataSources = []string{"all_namespaces", "nodes", "resource", "resources", "server_version"}
)

func isListed(names []string, typeName string) bool {
	return slices.Contains(names, strings.TrimPrefix(typeName, "kubernetes_"))
}

// bindings returns every typed resource and data source of a release, and fails on any that is missing.
func bindings(t *testing.T, r *release.Release) (all []*binding) {
	t.Helper()
	for _, name := range r.ResourceTypes() {
		m := newManaged(r, name)
		if (m == nil) != isListed(untypedResources, name) {
			t.Errorf("%s: resource %s: simulated is %t", r.Version(), name, m != nil)
		} else if m != nil {
			all = append(all, &m.binding)
		}
	}
	for _, name := range r.DataSourceTypes() {
		d := newDataSource(r, name)
		if (d == nil) != isListed(untypedDataSources, name) {
			t.Errorf("%s: data source %s: simulated is %t", r.Version(), name, d != nil)
		} else if d != nil {
			all = append(all, &d.binding)
		}
	}
	return all
}

func apisOf(b *binding) []*kube.Kind {
	withMetric := value.Map().WithAt(value.PathOf("spec"), value.List(value.Map().With("metric", value.List(value.Map()))))
	return slices.Compact([]*kube.Kind{b.api, b.apiFor(withMetric, nil)})
}

// A rule that applies to nothing names a wrong attribute, struct or range.
func TestEveryAttributeIsMappedAndEveryRuleApplies(t *testing.T) {
	unmapped, declared, applied := map[string][]string{}, map[string]bool{}, map[string]bool{}
	for _, v := range release.Versions() {
		for _, b := range bindings(t, release.Load(v)) {
			for _, rule := range slices.Concat(b.rules, b.resourceRules, b.dataRules) {
				declared[rule.Name] = true
			}
			for _, api := range apisOf(b) {
				paths, used := b.mapper.Survey(b.block, api.New())
				for _, path := range paths {
					name := b.typeName + "." + path.String()
					unmapped[name] = append(unmapped[name], v.String())
				}
				for _, rule := range used {
					applied[rule.Name] = true
				}
			}
		}
	}
	for name, releases := range unmapped {
		t.Errorf("%s has no field and no rule, in %s to %s", name, releases[0], releases[len(releases)-1])
	}
	for name := range declared {
		if !applied[name] {
			t.Errorf("the rule %q applies to nothing", name)
		}
	}
}
