package jsonvalue

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

func TestWhatHCLRefusesHasNoProperties(t *testing.T) {
	for _, text := range []string{
		``, `[]`, `{`, `{"a"}`, `{"a": 1,}`, `{"a": 1} 2`, `{"a": [1}`, `{"a": {"b": 1, "b": 1}}`, `{"a": {"\u00e9": 1, "e\u0301": 1}}`,
	} {
		if got, err := Properties([]byte(text)); err == nil {
			t.Errorf("%s gives %v", text, got)
		}
	}
}

func TestDecodeSaysWhereTheTextIsWrong(t *testing.T) {
	const want = "invalid character 'x' at start of value, at byte 5"
	if _, err := Decode([]byte(`[1, x]`)); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func FuzzPropertiesAreAsHCLReadsThem(f *testing.F) {
	f.Add([]byte(`{"a": {"b": [1, 2.50, -0, 1e3, null, true, false, {}, []]}, "c": "${d}\n\ud83d\ude00"}`))
	f.Add([]byte("\r\n{\t\"e\\u0301\" :\r\n 12345678901234567890123 , \"\": \",:\" }\n"))
	f.Add([]byte("{\"\u00e9\": 1, \"a\u0603\": 2}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		if budget.CheckNesting(text, ".json", budget.DefaultNesting).HasErrors() {
			return
		}
		properties, err := Properties(text)
		if err != nil {
			return
		}
		root, diags := hcljson.ParseExpression(text, "")
		pairs, _ := hcl.ExprMap(root)
		if diags.HasErrors() || len(pairs) != len(properties) {
			t.Fatalf("got %v, but HCL has %d properties and %v", properties, len(pairs), diags)
		}
		span := func(expr hcl.Expression) Span { return Span{expr.Range().Start.Byte, expr.Range().End.Byte} }
		for i, got := range properties {
			name, _ := pairs[i].Key.Value(nil)
			v, diags := pairs[i].Value.Value(nil)
			if (*budget.Budget)(nil).Charge(v) != nil {
				continue // to compare a vast number takes minutes
			}
			if diags.HasErrors() || !name.RawEquals(cty.StringVal(got.Name)) || !v.RawEquals(got.Value) || got.NameAt != span(pairs[i].Key) || got.ValueAt != span(pairs[i].Value) {
				t.Errorf("got %#v, but HCL has %#v at %v and %v", got, v, span(pairs[i].Value), diags)
			}
		}
	})
}
