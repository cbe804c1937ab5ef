package suggest_test

import (
	"slices"
	"testing"

	"github.com/tfkube/tfkube/translate/internal/suggest"
)

func TestDidYouMean(t *testing.T) {
	names := []string{"port", "name", "part", "id", "kubernetes_deployment_v1"}
	for given, want := range map[string]string{
		"nema":                  ` Did you mean "name"?`,
		"pert":                  ` Did you mean "part"?`,
		"porta":                 ` Did you mean "port"?`,
		"kubernetes_deployment": ` Did you mean "kubernetes_deployment_v1"?`,
		"ab":                    "",
		"volume":                "",
	} {
		if got := suggest.DidYouMean(given, slices.Values(names)); got != want {
			t.Errorf("%s: got %q, want %q", given, got, want)
		}
	}
}
