package manifest

import (
	"fmt"

	"github.com/tfkube/tfkube/translate/internal/openapi"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// checkPending refuses a value that is known only after apply, if the provider has
// to look into it to convert it: that is, unless it is a scalar of the field's type.
func (f fitter) checkPending(v *value.Value, want openapi.Type) error {
	var cure string
	switch coming := v.Coming(); {
	case coming == value.KindNull:
		return f.checkUntyped(want)
	case isOfType(coming, want):
		return nil
	case want == openapi.Any:
		cure = "The field has no declared type. Apply what the value comes from first, with -target."
	case coming == value.KindList || coming == value.KindMap:
		cure = "Write the list or the map out, so that only its items are unknown."
	default:
		cure = "Give it the field's type, with tostring, tonumber or tobool."
	}
	return misfit(f.path, "unmarshaling unknown values is not supported: the provider cannot convert a value that is known only after apply. "+cure)
}

// checkUntyped does not predict a plan that fails if a value has no type, as one
// that comes from try has none. Terraform may know a type that tfkube does not.
func (f fitter) checkUntyped(want openapi.Type) error {
	if want == openapi.Any || typesUnknowns.Has(f.Release) && !f.uniform {
		return nil
	}
	return &resource.UnpredictableError{Reason: fmt.Sprintf("The manifest's %s is known only after apply, and the provider fails "+
		"to plan it unless it has the field's type. Say so with tostring, tonumber or tobool, or write the list or the map out.", f.path)}
}
