package report

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	yaml3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// awkward holds text that YAML could take for something else.
var awkward = []string{
	"", " ", "on", "Off", "y", "NULL", "~", "010", "0x1f", "0o7", "0b1", "1e3", "1_000", "1:30", ".5", ".inf", "-1", "+1", "2001-01-01",
	"500m", "1Gi", "1E", "10.0.0.0/8", "-", "--", "---", "...", "- a", "a: b", "a:", "a #b", "#", "<<", "=", "*a", "&a", "!a", "%", "@", "`",
	"[", "]", "{", "}", ",", "?", "|", ">", "'", `"`, `\`, "\n", "\r\n", "\t", "\x00", "\x1b", "\u0085", "\u00a0", "\u2028", "\ufeff", "é", "😀",
	"word", "--flag=x", "/path", "line\nline", strings.Repeat("k", 1100),
}

func randomText(r *rand.Rand) (text string) {
	for range 1 + r.IntN(3) {
		text += awkward[r.IntN(len(awkward))]
	}
	return text
}

func randomValue(r *rand.Rand, depth int) any {
	switch choice := r.IntN(8); {
	case choice == 0:
		return []any{nil, true, 1.5, -2.25}[r.IntN(4)]
	case choice < 4 || depth == 0:
		return randomText(r)
	case choice < 6:
		items := []any{}
		for range r.IntN(3) {
			items = append(items, randomValue(r, depth-1))
		}
		return items
	}
	members := map[string]any{}
	for range r.IntN(4) {
		members[randomText(r)] = randomValue(r, depth-1)
	}
	return members
}

// checkReadsBack holds the encoders to kubectl's parser, a YAML 1.2 parser and encoding/json.
func checkReadsBack(t *testing.T, want map[string]any) {
	t.Helper()
	asYAML := appendMapping(nil, want, 0)
	for name, reader := range map[string]struct {
		text      []byte
		unmarshal func([]byte, any) error
	}{
		"kubectl":  {asYAML, func(data []byte, into any) error { return yaml.UnmarshalStrict(data, into) }},
		"YAML 1.2": {asYAML, yaml3.Unmarshal},
		"JSON":     {appendJSON(nil, want), json.Unmarshal},
	} {
		var got map[string]any
		if err := reader.unmarshal(reader.text, &got); err != nil {
			t.Fatalf("%s: %v in\n%s", name, err, reader.text)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%s (-want +got):\n%s\nin\n%s", name, diff, reader.text)
		}
	}
}

func TestValuesReadBack(t *testing.T) {
	for _, text := range awkward {
		checkReadsBack(t, map[string]any{"value": text, "list": []any{text}, "keys": map[string]any{text: true}})
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		checkReadsBack(t, map[string]any{"root": randomValue(r, 4)})
	}
}

func FuzzTextReadsBack(f *testing.F) {
	f.Add("a: b\n  c\n")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		checkReadsBack(t, map[string]any{"list": []any{text, map[string]any{text: text}}})
	})
}

func TestManyItemsKeepTheirOrder(t *testing.T) {
	for _, n := range []int{0, 1, batchSize, batchSize + 1, 1000} {
		var got, want strings.Builder
		for i := range n {
			want.WriteString(strconv.Itoa(i))
		}
		out := output{w: &got}
		out.each(n, func(buf []byte, i int) []byte { return strconv.AppendInt(buf, int64(i), 10) })
		if err := out.flush(); err != nil || got.String() != want.String() {
			t.Errorf("%d items: got %q, %v", n, got.String(), err)
		}
	}
}
