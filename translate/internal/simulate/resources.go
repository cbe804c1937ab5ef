package simulate

import (
	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/plan"
)

// resourceIndex groups the changes of configured instances by their resource.
type resourceIndex struct {
	// changes is by the address without the instance key.
	changes map[config.Address][]*Change
	// changing holds the resources with a change, by [namesOf].
	changing map[string]bool
	// steps counts those of the plan that it has seen.
	steps int
}

// resources returns the index of what is planned so far. It is brought up to date only when it is asked for.
func (p *planner) resources() *resourceIndex {
	x := &p.planned
	if x.changes == nil {
		x.changes, x.changing = map[config.Address][]*Change{}, map[string]bool{}
	}
	for ; x.steps < len(p.steps); x.steps++ {
		change := p.steps[x.steps]
		if change.Instance == nil {
			continue
		}
		x.changes[change.Address.Resource()] = append(x.changes[change.Address.Resource()], change)
		if change.Action != plan.NoOp {
			for _, name := range namesOf(change.Address) {
				x.changing[name] = true
			}
		}
	}
	return x
}

// namesOf returns the address of an instance's resource without the keys of its modules, and with them.
func namesOf(address config.Address) [2]string {
	return [2]string{address.Static(), address.Resource().String()}
}
