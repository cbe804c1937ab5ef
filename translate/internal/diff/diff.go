// Package diff shows a planned change as Terraform 1.15 prints it.
//
// It works in two steps. A comparison of the two states gives a tree that says
// what happened to each value, and a layout turns that tree into lines. Both
// take time in proportion to the size of the states.
//
// No line holds a control character, nor a sensitive value unless that is asked for.
package diff

import (
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// Input is one instance's change.
type Input struct {
	Address         string
	PreviousAddress string // set if the instance has moved
	Type, Name      string
	Reason          plan.Reason
	ImportID        string          // set if the instance is imported
	Release         version.Version // of the provider
	Schema          *schema.Block
	Change          plan.Change
	ShowSensitive   bool
}

// Line is one printed line. The zero Line is blank.
type Line struct {
	Indent int
	Symbol string
	Text   string
	// Note is a comment. It follows Text, or stands alone.
	Note string
	// Attribute is the line's place in the state.
	Attribute value.Path
}

// String returns the line as it is printed.
func (l Line) String() string {
	text := strings.Repeat(" ", l.Indent)
	if l.Symbol != "" {
		text += l.Symbol + " "
	}
	if l.Text != "" && l.Note != "" {
		return text + l.Text + " " + l.Note
	}
	return text + l.Text + l.Note
}

// usualLines is room for the diff of a small update.
const usualLines = 24

// Lines lays out a change. It returns nil if Terraform prints nothing for it.
func Lines(in Input) []Line {
	if in.Change.Action == plan.NoOp && !in.moved() && in.ImportID == "" {
		return nil
	}
	l := layout{lines: slices.Grow(heading(in), usualLines)}
	l.resource(in, compare(in))
	return l.lines
}

func (in Input) moved() bool { return in.PreviousAddress != "" && in.PreviousAddress != in.Address }
