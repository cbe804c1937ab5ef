package simulate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// moved is a record, and the address that the state has it under.
type moved struct {
	*record
	from config.Address
}

// move applies the moved blocks to the planner's view of the state.
func (p *planner) move() {
	state := p.world.state
	p.unclaimed = make(map[config.Address]moved, len(state))
	for _, from := range slices.SortedFunc(maps.Keys(state), config.Address.Compare) {
		to, block := p.Stack.Config.Relocate(from)
		if to != from && (state[to] != nil || p.unclaimed[to].record != nil) {
			to = from // Terraform leaves an object where it is if its destination is taken
		}
		if to.Type != from.Type {
			p.Failures = append(p.Failures, Failure{Address: to, Range: &block.Range, Err: crossTypeMove(from, to, state[from])})
		}
		p.unclaimed[to] = moved{state[from], from}
	}
}

func crossTypeMove(from, to config.Address, prior *record) error {
	return &resource.Error{
		Summary: "Move Resource State Not Supported",
		Detail: fmt.Sprintf("The %q resource type does not support moving resource state across resource types. "+
			"Without the moved block, the rename destroys the object and creates it again. "+
			"To keep the object, put these blocks in its place:\n\n%s", to.Type, Adoption(from, to, prior.state)),
	}
}

// UnknownID stands in an [Adoption] for an id that is secret or not known.
const UnknownID = `"NAMESPACE/NAME"`

// Adoption returns the blocks that pass an object from one resource type to another.
func Adoption(from, to config.Address, state *value.Value) string {
	id := UnknownID
	if known := state.Get("id"); known != nil && !known.Is(carried) {
		id = value.Quote(known.Text())
	}
	return fmt.Sprintf("%s\n\nimport {\n  to = %s\n  id = %s\n}", Removal(from), to, id)
}

// Removal returns the block that takes a resource out of the state, and leaves its objects.
func Removal(from config.Address) string {
	return fmt.Sprintf("removed {\n  from = %s\n  lifecycle {\n    destroy = false\n  }\n}", from.Static())
}
