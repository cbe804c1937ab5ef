package validation

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"
)

func TestTheScansAgreeWithTheLibrary(t *testing.T) {
	pieces := []string{"a", "z9", "B", "-", "_", ".", "/", "é", strings.Repeat("n", 62), strings.Repeat("n.", 125)}
	random := rand.New(rand.NewPCG(1, 0))
	for range 3000 {
		var text string
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		for name, pair := range map[string][2]format{
			"DNS label":     {dnsLabel, validation.IsDNS1123Label},
			"DNS subdomain": {dnsSubdomain, validation.IsDNS1123Subdomain},
			"label key":     {qualifiedName, content.IsLabelKey},
			"label value":   {labelValue, content.IsLabelValue},
		} {
			if got, want := pair[0](text), pair[1](text); !slices.Equal(got, want) {
				t.Fatalf("%q as a %s: got %q, want %q", text, name, got, want)
			}
		}
	}
}
