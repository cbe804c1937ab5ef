package simulate

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
)

// Report is what a plan or an apply has to say, besides its changes.
type Report struct {
	// Diagnostics come from the language.
	Diagnostics hcl.Diagnostics
	// Failures come from Terraform's own rules, the provider or the server.
	Failures    []Failure
	Unpredicted []eval.Unpredicted
	// UnpredictedLive lists the instances that convert, but whose fate is not known.
	UnpredictedLive []eval.Unpredicted
	Assumptions     []Assumption
	// Secrets holds the text of the sensitive values that were evaluated.
	Secrets []string
	// Surroundings tells of other providers' resources. It may be nil.
	Surroundings *eval.Surroundings
}

// Assumption is something taken to be true, in one short sentence. Address is "" if no one instance relies on it.
type Assumption struct{ Address, Message string }

// Failure is an error at one instance.
type Failure struct {
	Address config.Address
	Err     error
	// Instance is nil if the configuration does not have it. Range may then say where the cause is.
	Instance *eval.Instance
	Range    *hcl.Range
	// Change is set if the failure came while applying it.
	Change *Change
	// Tolerated is set if a lenient world went on as if nothing had failed.
	Tolerated bool
}

// Failed reports whether Terraform would have stopped with an error.
func (r *Report) Failed() bool {
	return r.Diagnostics.HasErrors() || slices.ContainsFunc(r.Failures, func(f Failure) bool { return !f.Tolerated })
}

func (r *Report) absorb(outcome eval.Outcome) {
	r.Diagnostics = append(r.Diagnostics, outcome.Diagnostics...)
	r.Unpredicted = append(r.Unpredicted, outcome.Unpredicted...)
	r.Secrets, r.Surroundings = append(r.Secrets, outcome.Secrets...), outcome.Surroundings
	for _, message := range outcome.Assumptions {
		r.Assumptions = append(r.Assumptions, Assumption{Message: message})
	}
}

func (r *Report) fail(inst *eval.Instance, err error) {
	r.Failures = append(r.Failures, Failure{Address: inst.Address, Instance: inst, Err: err})
}

// asUnpredicted returns the entry for err, if err says that the outcome cannot be known.
func asUnpredicted(inst *eval.Instance, err error) (eval.Unpredicted, bool) {
	cause, ok := errors.AsType[*resource.UnpredictedError](err)
	if !ok {
		return eval.Unpredicted{}, false
	}
	return eval.Unpredicted{Address: inst.Address.String(), Reason: cause.Reason, Range: &inst.Range}, true
}

// noteInterruption fails a run that may have left something out.
func (r *Report) noteInterruption(ctx context.Context) {
	if err := ctx.Err(); err != nil && !r.Diagnostics.HasErrors() {
		r.Diagnostics = r.Diagnostics.Append(&hcl.Diagnostic{Severity: hcl.DiagError, Summary: "Interrupted", Detail: err.Error()})
	}
}
