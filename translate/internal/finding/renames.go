package finding

import (
	"fmt"

	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/simulate"
)

// renames reports the objects that one address deletes and another creates.
func (f *finder) renames() {
	for _, change := range f.story.Shown.Changes {
		if change.Action != plan.Create {
			continue
		}
		if old := f.predecessor(change); old != nil && old.Action == plan.Delete && !patches(change) {
			f.rename(old, change)
		}
	}
}

func (f *finder) rename(old, change *simulate.Change) {
	c, blocks := addressChanged, fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}", old.Address, change.Address)
	if old.Address.Type != change.Address.Type {
		c, blocks = typeChanged, simulate.Adoption(old.Address, change.Address, old.Before)
	}
	finding := f.describe(ForcedReplacement, change, c, []*Trail{{Change: change, Forces: true}})
	finding.Blocks = blocks
	finding.Advice += "\n\n" + blocks
	finding.Chain = []Step{
		{stagePlanned, fmt.Sprintf("%s is destroyed", old.Address)},
		{stagePlanned, fmt.Sprintf("%s is created, with the same name", change.Address)},
	}
	f.found = append(f.found, finding)

	// Terraform starts both at once, and a namespace always takes seconds to go.
	if ref, _ := target(old); ref.Kind == "Namespace" && change.State != nil {
		finding.Kind, finding.Verdict = ApplyRefused, "Deleted, and then fails to be created"
		f.found = append(f.found, finding)
	}
}
