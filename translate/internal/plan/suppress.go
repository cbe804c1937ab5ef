package plan

import (
	"strings"

	apiresource "k8s.io/apimachinery/pkg/api/resource"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// suppresses reports whether the provider hides the change from one scalar to another.
func suppresses(field *schema.Field, old, planned *value.Value) bool {
	if field.Suppress != schema.EqualQuantities {
		return false
	}
	a, okA := parseQuantity(old.Text())
	b, okB := parseQuantity(planned.Text())
	return okA && okB && a.Cmp(b) == 0
}

// Limits on a quantity, past which arithmetic on it could take minutes.
const (
	maxQuantityLength = 1024
	maxExponentLength = len("+999")
)

func parseQuantity(text string) (apiresource.Quantity, bool) {
	exponent := strings.IndexAny(text, "eE")
	if len(text) > maxQuantityLength || exponent >= 0 && len(text[exponent+1:]) > maxExponentLength {
		return apiresource.Quantity{}, false
	}
	quantity, err := apiresource.ParseQuantity(text)
	return quantity, err == nil
}

// suppressesAll reports whether the provider hides every change to a field.
func (p *sdkPlanner) suppressesAll(field *schema.Field) bool {
	if field.Suppress != schema.WriteOnlyRevision {
		return false
	}
	for pair := range Pairs(p.prior, p.config) {
		revision := pair.After
		if revision.IsNull() {
			revision = pair.Before // the provider reads the configuration laid over the state
		}
		if strings.HasSuffix(pair.Key, "_wo_revision") && revision.Int() > 0 {
			return true
		}
	}
	return false
}
