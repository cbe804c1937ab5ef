package quantity_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tfkube/tfkube/translate/internal/quantity"
)

func TestEqual(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"1", "1000m", true},
		{"1Gi", "1024Mi", true},
		{"1e3", "1k", true},
		{"1E", "1e+18", true},
		{"1000000", "1M", true},
		{"1G", "1Gi", false},
		{"", "0", false},
		{"x", "x", false},
	} {
		if got := quantity.Equal(c.a, c.b); got != c.want {
			t.Errorf("Equal(%q, %q) = %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestParseRefusesWhatWouldTakeMinutes(t *testing.T) {
	for _, text := range []string{"1e999999999", "1E-999999999", strings.Repeat("9", 2000)} {
		if _, err := quantity.Parse(text); !errors.Is(err, quantity.ErrTooLarge) {
			t.Errorf("Parse(%.20q) gave %v, want ErrTooLarge", text, err)
		}
	}
}
