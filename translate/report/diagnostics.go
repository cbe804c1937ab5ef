package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tfkube/tfkube/translate"
)

// similarWarnings is how many warnings with one summary are printed.
const similarWarnings = 5

// message is a diagnostic, and every instance that has it.
type message struct {
	translate.Diagnostic
	addresses []string
	// similar counts the later warnings with this summary, which are left out.
	similar int
}

// messages merges repeated diagnostics, and puts the errors last, where a terminal leaves them in view.
func messages(diagnostics []translate.Diagnostic) []*message {
	type identity struct {
		severity        translate.Severity
		summary, detail string
		source          translate.Range
	}
	var warnings, errors []*message
	known := map[identity]*message{}
	bySummary := map[string][]*message{}
	for _, d := range diagnostics {
		id := identity{severity: d.Severity, summary: d.Summary, detail: d.Detail}
		if d.Range != nil {
			id.source = *d.Range
		}
		m := known[id]
		if m == nil {
			m = &message{Diagnostic: d}
			known[id] = m
			switch shown := bySummary[d.Summary]; {
			case d.Severity == translate.Error:
				errors = append(errors, m)
			case len(shown) == similarWarnings:
				shown[similarWarnings-1].similar++
			default:
				bySummary[d.Summary] = append(shown, m)
				warnings = append(warnings, m)
			}
		}
		if d.Address != "" {
			m.addresses = append(m.addresses, d.Address)
		}
	}
	return slices.Concat(warnings, errors)
}

// Diagnostics prints errors and warnings as Terraform does.
func Diagnostics(w io.Writer, diagnostics []translate.Diagnostic, opts Options) error {
	out := output{w: w}
	for _, m := range messages(diagnostics) {
		if lines := opts.messageLines(m); opts.Color {
			out.lines("", opts.paint(m.color(), "╷"))
			out.lines(opts.paint(m.color(), "│")+" ", lines...)
			out.lines("", opts.paint(m.color(), "╵"))
		} else {
			out.paragraph(lines...)
		}
	}
	return out.flush()
}

func (m *message) color() style {
	if m.Severity == translate.Error {
		return red
	}
	return yellow
}

func (o Options) messageLines(m *message) []string {
	label := "Warning:"
	if m.Severity == translate.Error {
		label = "Error:"
	}
	var detail, fix, similar []string
	if m.Detail != "" {
		detail = o.prose(m.Detail, 2)
	}
	if m.Fix != nil {
		fix = o.labelled(green.bold(), "Fix:", len("Fix: "), m.Fix.Description)
	}
	if m.similar > 0 {
		similar = []string{fmt.Sprintf("(and %s, which the JSON output lists)", Count(m.similar, "more similar warning"))}
	}
	heading := o.paint(m.color().bold(), label) + " " + o.paint(bold, m.Summary)
	return paragraphs([]string{heading}, source(m.addresses, m.Range, m.Snippet), detail, fix, similar)
}

// Unpredicted names what a result leaves out. It prints nothing for a complete result.
func Unpredicted(w io.Writer, unpredicted []translate.Unpredicted, opts Options) error {
	out := output{w: w}
	out.lines("", opts.unpredictedLines(unpredicted)...)
	return out.flush()
}

func (o Options) unpredictedLines(unpredicted []translate.Unpredicted) []string {
	if len(unpredicted) == 0 {
		return nil
	}
	lines := []string{o.paint(yellow.bold(), "Not predicted:")}
	for _, u := range unpredicted {
		lines = append(lines, "  "+o.paint(bold, u.Address)+": "+visible(u.Reason))
	}
	return lines
}

// Failure returns the diagnostic for a fault that is found before anything is
// simulated. The error's text becomes a sentence.
func Failure(summary string, err error) translate.Diagnostic {
	detail := strings.TrimSpace(err.Error())
	if first, _, _ := strings.Cut(detail, " "); first != "" && strings.TrimFunc(first, unicode.IsLower) == "" {
		r, size := utf8.DecodeRuneInString(detail)
		detail = string(unicode.ToUpper(r)) + detail[size:]
	}
	if !strings.Contains(detail, "\n") && !strings.HasSuffix(detail, ".") {
		detail += "."
	}
	return translate.Diagnostic{Severity: translate.Error, Summary: summary, Detail: detail}
}
