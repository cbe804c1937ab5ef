package secret_test

import (
	"testing"

	"github.com/tfkube/tfkube/translate/internal/secret"
)

func TestInText(t *testing.T) {
	for source, want := range map[string]bool{
		"kind: Secret":                     true,
		"kind: List\n- kind:   'Secret'\n": true,
		`{"kind":"Secret"}`:                true,
		`"{\"kind\" : \"Secret\"}"`:        true,
		"kind: ConfigMap\nname: Secret":    false,
		"a kind Secret":                    false,
	} {
		if got := secret.InText(source); got != want {
			t.Errorf("%q: got %t", source, got)
		}
	}
}
