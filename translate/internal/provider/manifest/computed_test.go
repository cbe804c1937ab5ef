package manifest

import (
	"testing"

	"github.com/tfkube/tfkube/translate/internal/value"
)

func TestParseField(t *testing.T) {
	for text, want := range map[string]string{
		`spec.containers[0].image`: `spec.containers[0].image`,
		`metadata.labels["a/b"]`:   `metadata.labels["a/b"]`,
		`data[0.5]`:                "",
		`data[1.2.3]`:              "",
		`data[1e99999999999]`:      "",
		`data[true]`:               "",
		`data[`:                    "",
	} {
		steps, ok := parseField(text)
		var path value.Path
		for _, s := range steps {
			path = append(path, s.Step)
		}
		if got := path.String(); got != want || ok != (want != "") {
			t.Errorf("%s is read as %q, %t; want %q", text, got, ok, want)
		}
	}
}
