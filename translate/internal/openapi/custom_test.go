package openapi_test

import (
	"encoding/json"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/tfkube/tfkube/translate/internal/openapi"
)

func TestOnlyUndeclaredMembersMakeANodeOpen(t *testing.T) {
	for schema, want := range map[string]bool{
		`{"type": "object", "x-kubernetes-preserve-unknown-fields": true}`: true,
		`{"type": "object", "additionalProperties": true}`:                 true,
		`{"type": "object", "additionalProperties": {"type": "string"}}`:   false,
		`{"type": "object"}`: false,
	} {
		var props apiextensionsv1.JSONSchemaProps
		if err := json.Unmarshal([]byte(schema), &props); err != nil {
			t.Fatal(err)
		}
		if got := openapi.FromSchema(&props).Open; got != want {
			t.Errorf("%s: open = %t, want %t", schema, got, want)
		}
	}
}
