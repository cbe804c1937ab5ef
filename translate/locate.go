package translate

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/value"
)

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
