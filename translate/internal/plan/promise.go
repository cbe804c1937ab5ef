package plan

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// BrokenPromise returns an attribute that a plan showed as known, and that the
// final plan has otherwise, or nil. The two come from the configurations was and is.
func BrokenPromise(block *schema.Block, was, is, planned, final *value.Value) (broken value.Path) {
	var visit func(path value.Path, was, is, planned, final *value.Value)
	visit = func(path value.Path, was, is, planned, final *value.Value) {
		if broken != nil || was.IsUnknown() || is.IsUnknown() || planned.IsUnknown() || value.Equal(was, is) {
			return
		}
		descend := func(step value.Step) {
			visit(append(slices.Clip(path), step), was.Child(step), is.Child(step), planned.Child(step), final.Child(step))
		}
		switch field := block.FieldAt(path); {
		case field != nil && field.Type == schema.Set:
			if !planned.HasPending() && !Same(field, planned, final) {
				broken = path
			}
		case was.Kind() == value.KindMap && is.Kind() == value.KindMap:
			for p := range Pairs(was, is) {
				descend(value.Step{Key: p.Key})
			}
		case was.Len() > 0 && was.Len() == is.Len():
			for i := range was.Len() {
				descend(value.Step{Index: i, IsIndex: true})
			}
		case slices.ContainsFunc(was.Items(), (*value.Value).IsUnknown): // it stands for any number of blocks
		case planned.Len() != final.Len() || planned.Len() == 0 && !sameData(planned, final):
			broken = path
		}
	}
	visit(nil, was, is, planned, final)
	return broken
}
