package translate_test

import (
	"strings"
	"testing"

	"github.com/tfkube/tfkube/translate"
)

// Terraform loses the mark here, and would print the value.
func TestASecretStaysHiddenThroughADataSource(t *testing.T) {
	source := func(secret string) translate.Root {
		return module(configMap("first", `{ key = upper(sensitive("`+secret+`")) }`) + `
data "kubernetes_config_map_v1" "first" {
  metadata { name = kubernetes_config_map_v1.first.metadata[0].name }
}
` + configMap("copy", `{ key = "the ${data.kubernetes_config_map_v1.first.data.key}" }`))
	}
	for _, result := range []*translate.Result{
		translate.Convert(t.Context(), source("hunter2"), translate.Options{Live: true}),
		translate.Plan(t.Context(), source("hunter3"), translate.Options{Prior: new(source("hunter2"))}),
	} {
		if text := encoded(t, result); len(result.Resources) != 2 || strings.Contains(text, "HUNTER") {
			t.Errorf("got %s", text)
		}
	}
}

func TestTheKeysOfASensitiveMapStayHidden(t *testing.T) {
	source := func(key string) translate.Root { return module(configMap("web", `sensitive({ `+key+` = "a" })`)) }
	result := translate.Plan(t.Context(), source("hunter3"), translate.Options{Prior: new(source("hunter2")), Provenance: true})
	if text := encoded(t, result); len(result.Resources) != 1 || strings.Contains(text, "hunter") {
		t.Errorf("got %s", text)
	}
}

func TestMalformedSecretDataStaysHidden(t *testing.T) {
	for _, data := range []string{`data = "hunter2"`, `stringdata = { password = "hunter2" }`} {
		root := module(`resource "kubernetes_manifest" "web" {
  manifest = { apiVersion = "v1", kind = "Secret", metadata = { name = "web", namespace = "default" }, ` + data + ` }
}`)
		converted := translate.Convert(t.Context(), root, translate.Options{})
		text := encoded(t, converted) + encoded(t, translate.Plan(t.Context(), root, translate.Options{}))
		if len(converted.Resources) != 1 || strings.Contains(text, "hunter") {
			t.Errorf("got %s", text)
		}
	}
}
