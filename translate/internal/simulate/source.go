package simulate

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// SourceOf returns where path is written or, if it is not, the nearest block around it.
func SourceOf(inst *config.Instance, path value.Path) *hcl.Range {
	source, node := &inst.Range, inst.Config
	for _, step := range path {
		if node = node.Child(step); node.Source() != nil {
			source = node.Source()
		}
	}
	return source
}
