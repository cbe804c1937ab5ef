package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate"
)

// SurveyText prints the outcome of each run of releases, the releases that have
// each finding, and the release to move to.
func SurveyText(w io.Writer, survey *translate.Survey, opts Options) error {
	if survey.Failed() {
		return nil
	}
	out := &output{w: w}
	out.paragraph(opts.releaseTable(survey)...)
	for _, o := range survey.Findings {
		heading := opts.paint(red.bold(), "Error:") + " " + opts.paint(bold, o.Verdict)
		if o.Kind != "" {
			heading = opts.heading(yellow, "Finding:", &cause{
				Finding: translate.Finding{Verdict: o.Verdict, Rule: o.Rule}, Kinds: []translate.FindingKind{o.Kind},
			})
		}
		spans := make([]string, len(o.Releases))
		for i, span := range o.Releases {
			spans[i] = spanText(span)
		}
		out.lines("", heading, "  in "+opts.paint(bold, strings.Join(spans, ", "))+",")
		out.paragraph(source(o.Addresses, o.Range, nil)...)
		if o.Message != "" {
			out.lines("  ", append(opts.prose(o.Message, 4), "")...)
		}
	}
	out.paragraph(opts.unpredictedLines(survey.Unpredicted)...)
	out.lines("", assumptions(survey.Versions), opts.paint(bold, recommendation(survey)))
	if survey.Nearest != survey.Recommended {
		for _, c := range causes(survey.Upgrade) {
			out.lines("  ", visible(c.headline()+": "+listAddresses(c.Addresses, visible)))
		}
	}
	return out.flush()
}

// releaseTable has a row for each run of releases that fare alike.
func (o Options) releaseTable(survey *translate.Survey) []string {
	const column = len("1.11.0 to 1.13.10  ")
	rows := []string{o.paint(bold, fmt.Sprintf("%-*s%s", column, "Releases", "Outcome"))}
	for rest := survey.Releases; len(rest) > 0; {
		first := rest[0]
		n := slices.IndexFunc(rest, func(r translate.Release) bool { return r.Outcome != first.Outcome || r.Verdict != first.Verdict })
		if n < 0 {
			n = len(rest)
		}
		row := fmt.Sprintf("%-*s", column, spanText(translate.Span{First: first.Version, Last: rest[n-1].Version}))
		row += o.paint(outcomeStyle(first.Outcome), string(first.Outcome))
		if first.Verdict != "" {
			row += ": " + visible(clip(first.Verdict, snippetLineBytes))
		}
		if slices.ContainsFunc(rest[:n], func(r translate.Release) bool { return r.Version == survey.Versions.Provider }) {
			row += o.paint(grey, "  (now on "+survey.Versions.Provider+")")
		}
		rows, rest = append(rows, row), rest[n:]
	}
	return rows
}

func spanText(span translate.Span) string {
	if span.First == span.Last {
		return span.First
	}
	return span.First + " to " + span.Last
}

func outcomeStyle(outcome translate.Outcome) style {
	switch outcome {
	case translate.Clean:
		return green
	case translate.Fails:
		return red
	default:
		return yellow
	}
}

func recommendation(survey *translate.Survey) string {
	const unsafe = "The nearest clean release is %s, but moving to it has findings:"
	switch {
	case survey.Recommended == survey.Versions.Provider:
		return fmt.Sprintf("The current release, %s, has no findings.", survey.Recommended)
	case survey.Nearest == "":
		return "No release is clean."
	case survey.Recommended == "":
		return fmt.Sprintf(unsafe, survey.Nearest)
	case survey.Recommended == survey.Nearest:
		return fmt.Sprintf("Use %s: it is the nearest release that is clean and safe to move to.", survey.Recommended)
	default:
		return fmt.Sprintf("Use %s: it is clean and safe to move to. "+unsafe, survey.Recommended, survey.Nearest)
	}
}

// SurveyJSON prints a survey by its struct tags, with no list left null.
func SurveyJSON(w io.Writer, survey *translate.Survey, _ Options) error {
	out := &output{w: w}
	out.add("{")
	out.member("versions", survey.Versions)
	out.buf = appendIfSet(out.buf, "recommended", survey.Recommended)
	out.buf = appendIfSet(out.buf, "nearest", survey.Nearest)
	array(out, "upgrade", survey.Upgrade, tagged)
	array(out, "releases", survey.Releases, tagged)
	array(out, "findings", survey.Findings, tagged)
	array(out, "unpredicted", survey.Unpredicted, tagged)
	array(out, "diagnostics", survey.Diagnostics, tagged)
	out.add("}\n")
	return out.flush()
}
