package translate

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/view"
)

// run gathers the result of one call.
type run struct {
	ctx    context.Context
	opts   Options
	result Result
	// prior is set if the stack that is applied first is not the current one.
	prior *simulate.Stack

	screen *view.Screen
	// said keeps the plans of one story from repeating each other.
	said map[any]bool
	gaps map[string]*gap
}

func newRun(ctx context.Context, opts Options) *run {
	return &run{ctx: ctx, opts: opts, screen: view.NewScreen(opts.ShowSensitive), said: map[any]bool{}, gaps: map[string]*gap{}}
}

func (r *run) failed() bool { return r.result.Failed() }

// finish hides the secrets in the messages, now that all secrets are known.
func (r *run) finish() *Result {
	for i := range r.result.Diagnostics {
		d := &r.result.Diagnostics[i]
		r.hide(d.Snippet, &d.Summary, &d.Detail)
	}
	for i := range r.result.Unpredicted {
		r.hide(nil, &r.result.Unpredicted[i].Reason)
	}
	r.hideFindings(r.result.Findings)
	r.hideFindings(r.result.Ignored)
	return &r.result
}

func (r *run) hideFindings(findings []Finding) {
	for i := range findings {
		f := &findings[i]
		r.hide(f.Snippet, &f.Path, &f.Field, &f.Message, &f.Advice)
		for j := range f.Chain {
			r.hide(nil, &f.Chain[j].Text)
		}
	}
}

func (r *run) hide(snippet *Snippet, texts ...*string) {
	if snippet != nil {
		texts = append(texts, &snippet.Code)
	}
	for _, text := range texts {
		*text = r.screen.Text(*text)
	}
}

func (r *run) once(key any) bool {
	first := !r.said[key]
	r.said[key] = true
	return first
}

// report adds a diagnostic. stack has the file that at lies in, and may be nil.
func (r *run) report(stack *simulate.Stack, severity Severity, address, summary, detail string, at *hcl.Range) {
	type key struct {
		address, summary, detail string
		at                       hcl.Range
	}
	k := key{address: address, summary: summary, detail: detail}
	if at != nil {
		k.at = *at
	}
	if !r.once(k) {
		return
	}
	if stack != nil && stack == r.prior && severity == Error {
		detail = strings.TrimSpace(detail + "\n\nThis is in what is applied first: the prior configuration, with the prior provider release.")
	}
	r.result.Diagnostics = append(r.result.Diagnostics, Diagnostic{
		Severity: severity, Address: address, Summary: summary, Detail: detail,
		Range: rangeOf(at), Snippet: r.snippet(stack, at),
		Prior: at != nil && stack == r.prior && r.opts.Prior != nil,
	})
}

func (r *run) reportDiagnostics(stack *simulate.Stack, diags hcl.Diagnostics) {
	for _, d := range diags {
		severity := Error
		if d.Severity == hcl.DiagWarning {
			severity = Warning
		}
		address := ""
		if a, ok := hcl.DiagnosticExtra[config.Address](d); ok {
			address = a.String()
		}
		r.report(stack, severity, address, d.Summary, d.Detail, d.Subject)
	}
}

// reportRound reports a plan and its apply. live says whether what the cluster does counts.
func (r *run) reportRound(round simulate.Round, live bool) {
	r.reportStep(round.Stack, &round.Report, live)
	if round.Applied != nil {
		r.reportStep(round.Stack, round.Applied, live)
	}
}

func (r *run) reportStep(stack *simulate.Stack, step *simulate.Report, live bool) {
	r.screen.Add(step.Secrets)
	r.reportDiagnostics(stack, step.Diagnostics)
	r.reportUnpredicted(step.Unpredicted)
	if live {
		r.reportUnsimulated(step.Unsimulated...)
	}
	for _, failure := range step.Failures {
		severity := Error
		if failure.Tolerated {
			severity = Warning
		}
		e := failure.Explain()
		r.report(stack, severity, failure.Address.String(), e.Summary, e.Detail, e.Range)
	}
}

// reportNotes reports what the clusters assumed, at the resources that it concerns.
func (r *run) reportNotes(world *simulate.World, p *simulate.Plan, live bool) {
	notes := world.Notes()
	if len(notes) == 0 {
		return
	}
	owners := map[kube.Ref]*simulate.Change{}
	for _, change := range slices.Backward(p.Changes) {
		if change.State != nil && change.Instance != nil {
			if ref, ok := change.Type.Target(change.State); ok {
				owners[ref] = change
			}
		}
	}
	for _, note := range notes {
		var (
			address string
			at      *hcl.Range
		)
		if owner := owners[note.Ref]; owner != nil {
			address, at = owner.Address.String(), &owner.Instance.Range
		}
		if note.Incomplete && !live {
			continue
		}
		r.report(p.Stack, Warning, address, note.Summary, note.Detail, at)
		if note.Incomplete && address != "" {
			r.reportUnsimulated(config.Unpredicted{Address: address, Reason: note.Detail})
		}
	}
}

func (r *run) snippet(stack *simulate.Stack, at *hcl.Range) *Snippet {
	if stack == nil || stack.Config == nil || at == nil {
		return nil
	}
	header, line, code, ok := stack.Snippet(*at, r.opts.ShowSensitive)
	if !ok {
		return nil
	}
	return &Snippet{Context: header, StartLine: line, Code: code}
}

func rangeOf(at *hcl.Range) *Range {
	if at == nil || at.Filename == "" {
		return nil
	}
	return &Range{Filename: at.Filename, Start: Pos(at.Start), End: Pos(at.End)}
}

func pathOf(path value.Path) Path {
	if path == nil {
		return nil
	}
	return path.Steps()
}
