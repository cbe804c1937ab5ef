package report

import (
	"io"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/internal/wording"
)

// gap is one reason why a result is incomplete, and all that it concerns.
type gap struct {
	reason    string
	addresses []string
}

func gaps(unpredicted []translate.Unpredicted) []*gap {
	var all []*gap
	byReason := map[string]*gap{}
	for _, u := range unpredicted {
		g := byReason[u.Reason]
		if g == nil {
			g = &gap{reason: u.Reason}
			all, byReason[u.Reason] = append(all, g), g
		}
		g.addresses = append(g.addresses, u.Address)
	}
	return all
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
	for _, g := range gaps(unpredicted) {
		lines = append(lines, "  "+o.paint(bold, listAddresses(g.addresses, wording.Visible)))
		for _, line := range o.prose(g.reason, 6) {
			lines = append(lines, "    "+line)
		}
	}
	return lines
}
