package config

import (
	"crypto/sha256"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/config/mark"
)

// terraformData returns an instance of terraform_data as it is once applied.
func (e *evaluation) terraformData(r *resource, key any, scope *hcl.EvalContext) cty.Value {
	e.require(r.preconditions, scope, "Resource precondition failed")
	attributes := map[string]cty.Value{}
	for _, name := range []string{"input", "triggers_replace"} {
		attributes[name] = cty.NullVal(cty.DynamicPseudoType)
		if attr := r.body.Attributes[name]; attr != nil {
			attributes[name] = e.value(attr.Expr, scope)
		}
	}
	attributes["output"] = attributes["input"]

	// The id is new whenever the instance is replaced.
	if triggers, marks := attributes["triggers_replace"].UnmarkDeep(); triggers.IsWhollyKnown() {
		sum := sha256.Sum256(fingerprint([]byte(e.addressOf(r, key).String()), plain(triggers)))
		attributes["id"] = cty.StringVal(fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])).Mark(mark.MadeUp)
	} else {
		delete(marks, mark.Sensitive)
		attributes["id"] = cty.UnknownVal(cty.String).WithMarks(marks)
	}
	return cty.ObjectVal(attributes)
}
