package compare

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate"
)

// refusal is an error that tfkube predicts.
type refusal struct{ address, message string }

// failure compares a recording that fails before it has a plan.
func (j *judge) failure(result *translate.Result) {
	var predicted []refusal
	for _, d := range errorsOf(result) {
		predicted = append(predicted, refusal{d.Address, d.Summary + ": " + d.Detail})
	}
	j.refusals(predicted)
}

// laterFailure compares what fails, if anything, once the plan is applied.
func (j *judge) laterFailure(result *translate.Result) {
	var predicted []refusal
	for _, f := range findingsOf(result, translate.ApplyRefused) {
		predicted = append(predicted, refusal{f.Address, f.Message})
	}
	j.refusals(predicted)
}

// refusals wants an error for a resource that Terraform named, with the field that the server named, and of the same sort.
func (j *judge) refusals(predicted []refusal) {
	j.enter(Refused)
	if j.truth.Refused == nil {
		for _, r := range predicted {
			j.differ(r.address, "(error)", "", r.message)
		}
		return
	}
	message := j.truth.Refused.Line()
	recorded := "at " + string(j.truth.Refused.Step) + ": " + message
	addresses := captures(` with (\S+), on `, message)
	fields := captures(` is invalid: \[?([\w.\[\]]+):`, message)
	switch {
	case len(predicted) == 0:
		j.differ("", "(error)", recorded, "")
	case len(addresses) > 0 && !slices.ContainsFunc(predicted, func(r refusal) bool { return slices.Contains(addresses, r.address) }):
		j.differ(addresses[0], "(address)", recorded, predicted[0].address+": "+predicted[0].message)
	case len(fields) > 0 && !slices.ContainsFunc(predicted, func(r refusal) bool { return strings.Contains(r.message, fields[0]) }):
		j.differ(predicted[0].address, fields[0], recorded, predicted[0].message)
	case !slices.ContainsFunc(predicted, func(r refusal) bool { return sameSort(r.message, message) }):
		j.differ(predicted[0].address, "(sort of error)", recorded, predicted[0].message)
	}
}

// sameSort reports whether a recorded message has each sign, of a crash or of a broken plan, that a predicted one has.
// It may have more, since it joins the errors of all resources.
func sameSort(predicted, recorded string) bool {
	recorded = strings.ReplaceAll(recorded, "Request cancelled", "Plugin did not respond") // as Terraform may word a crash
	return !slices.ContainsFunc([]string{"Plugin did not respond", "inconsistent result after apply", "inconsistent final plan"},
		func(sign string) bool { return strings.Contains(predicted, sign) && !strings.Contains(recorded, sign) })
}

func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}
