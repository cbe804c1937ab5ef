package compare

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/lab/recording"
)

// findings checks that a finding the case asks for is there, and that an empty plan raises no alarm.
func (j *judge) findings(result *translate.Result, required string) {
	if required != "" && len(findingsOf(result, translate.FindingKind(required))) == 0 {
		j.differ("", "(finding)", required, "")
	}
	if len(j.truth.PlanText) > 0 || len(recording.Planned(j.truth.Changes)) > 0 {
		return
	}
	for _, f := range result.Findings {
		// These two are, by their nature, in no plan.
		if f.Kind != translate.IgnoredChange && f.Kind != translate.DroppedField {
			j.differ(f.Address, "(finding)", "", string(f.Kind))
		}
	}
}

func findingsOf(result *translate.Result, kind translate.FindingKind) []translate.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f translate.Finding) bool { return f.Kind != kind })
}

func (j *judge) perpetual(result *translate.Result) {
	j.enter(Perpetual)
	recorded, predicted := map[string]string{}, map[string]string{}
	for _, address := range j.truth.Perpetual {
		if ofProvider(address) {
			recorded[address] = "planned again"
		}
	}
	for _, c := range j.truth.SecondChanges {
		if !c.Change.IsNoOp() {
			recorded[c.Address] += fmt.Sprint(": ", j.gist(&c.Change))
		}
	}
	for _, f := range findingsOf(result, translate.PerpetualDiff) {
		predicted[f.Address] = "planned again at " + f.Path
	}
	for _, address := range union(recorded, predicted) {
		if recorded[address] == "" || predicted[address] == "" {
			j.differ(address, "(next plan)", recorded[address], predicted[address])
		}
	}
}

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

// refusals wants an error for a resource that Terraform named, and with the field that the server named.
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
	}
}

func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}
