package config

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/suggest"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// maxDiagnostics is where a report stops growing: nobody reads further, and
// hostile input could otherwise make a message of every token.
const maxDiagnostics = 200

// maxComparisons is where suggestions stop being worth their time.
const maxComparisons = 100_000

// report collects diagnostics.
type report struct {
	diags  hcl.Diagnostics
	errors int // counts those that were dropped too
	// compared counts the names that have been weighed as suggestions.
	compared int
}

func (r *report) add(diags ...*hcl.Diagnostic) {
	for _, diag := range diags {
		if diag.Severity == hcl.DiagError {
			r.errors++
		}
		if len(r.diags) < maxDiagnostics || diag.Severity == hcl.DiagError && r.errors <= maxDiagnostics {
			r.diags = append(r.diags, diag)
		}
	}
}

// full reports whether a costly message is no longer worth composing.
func (r *report) full() bool { return r.errors >= maxDiagnostics }

func (r *report) errorf(at hcl.Range, summary, format string, args ...any) {
	r.add(errorAt(at, summary, format, args...))
}

func (r *report) warnf(at hcl.Range, summary, format string, args ...any) {
	r.add(warningAt(at, summary, format, args...))
}

// errorAt makes an error. A zero range means that it has no place in a file.
func errorAt(at hcl.Range, summary, format string, args ...any) *hcl.Diagnostic {
	diag := &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: fmt.Sprintf(format, args...)}
	if at.Filename != "" {
		diag.Subject = &at
	}
	return diag
}

func warningAt(at hcl.Range, summary, format string, args ...any) *hcl.Diagnostic {
	diag := errorAt(at, summary, format, args...)
	diag.Severity = hcl.DiagWarning
	return diag
}

// didYouMean is [suggest.DidYouMean], for as long as suggestions are worth their time.
func (r *report) didYouMean(given string, names iter.Seq[string]) string {
	if r.full() || r.compared > maxComparisons {
		return ""
	}
	candidates := slices.Collect(names)
	r.compared += len(candidates)
	return suggest.DidYouMean(given, slices.Values(candidates))
}

// withoutValues returns a diagnostic of HCL without the values that it holds on to.
func withoutValues(diag *hcl.Diagnostic, sensitive bool) *hcl.Diagnostic {
	bare := &hcl.Diagnostic{Severity: diag.Severity, Summary: diag.Summary, Detail: diag.Detail, Subject: diag.Subject}
	if sensitive {
		bare.Detail = "The details are not shown, because the value is sensitive."
	}
	return bare
}

// describe words a failed conversion. Its message may quote a key, or a string.
func describe(err error, sensitive bool) string {
	if sensitive {
		return "it does not have the required type (the details are not shown, because the value is sensitive)"
	}
	located, ok := errors.AsType[cty.PathError](err)
	if !ok || len(located.Path) == 0 {
		return err.Error()
	}
	var path value.Path
	for _, step := range located.Path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			path = path.Key(step.Name)
		case cty.IndexStep:
			path = append(path, stepOf(instanceKey(step.Key)))
		}
	}
	return fmt.Sprintf("%s: %s", path, err)
}
