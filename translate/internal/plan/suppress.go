package plan

import (
	"strings"

	"github.com/tfkube/tfkube/translate/internal/quantity"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// suppresses reports whether the provider hides the change from one scalar to another.
func (p *sdkPlanner) suppresses(field *schema.Field, old, planned *value.Value) bool {
	hides := !p.verbatim && field.Suppress == schema.EqualQuantities && quantity.Equal(old.Text(), planned.Text())
	p.suppressed = p.suppressed || hides
	return hides
}

// suppressesAll reports whether the provider hides every change to a field.
func (p *sdkPlanner) suppressesAll(field *schema.Field) bool {
	if p.verbatim || field.Suppress != schema.WriteOnlyRevision {
		return false
	}
	for pair := range Pairs(p.prior, p.config) {
		revision := pair.After
		if revision.IsNull() {
			revision = pair.Before // the provider reads the configuration laid over the state
		}
		if strings.HasSuffix(pair.Key, "_wo_revision") && revision.Int() > 0 {
			p.suppressed = true
			return true
		}
	}
	return false
}
