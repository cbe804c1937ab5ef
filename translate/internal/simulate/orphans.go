package simulate

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// planOrphans plans the instances that the state has and the configuration does not.
func (p *planner) planOrphans(ctx context.Context) {
	for _, address := range slices.SortedFunc(maps.Keys(p.unclaimed), config.Address.Compare) {
		if ctx.Err() == nil && !p.undecided(address) {
			p.planOrphan(address, p.unclaimed[address])
		}
	}
}

// undecided reports whether address lies in something whose instances the walk could not
// enumerate. It may well still be configured, so it is not planned for deletion.
func (p *planner) undecided(address config.Address) bool {
	text := address.String()
	return slices.ContainsFunc(p.Unpredicted, func(u eval.Unpredicted) bool { return value.LiesIn(text, u.Address) })
}

func (p *planner) planOrphan(address config.Address, prior moved) {
	managed, err := p.managed(address)
	if err != nil {
		p.Failures = append(p.Failures, Failure{Address: address, Err: &resource.Error{
			Summary: "No schema for a resource in the state",
			Detail:  err.Error() + " Remove it from the state before the upgrade.",
		}})
		return
	}
	if name := prior.provider; name != "" && !p.Stack.Config.HasProvider(name) && (prior.former == nil || prior.former.program.Config().HasProvider(name)) {
		p.Failures = append(p.Failures, Failure{Address: address, Err: &resource.Error{
			Summary: "Provider configuration not present",
			Detail: fmt.Sprintf("To work with %s (orphan), its original provider configuration, %s, is required, but it has been removed. "+
				"Keep the provider block until an apply has removed its resources.", address, name),
		}})
		return
	}
	if p.Surroundings.LacksProvider(prior.provider) {
		p.Failures = append(p.Failures, Failure{Address: address, Err: &resource.Error{
			Summary: "Provider instance not present",
			Detail: fmt.Sprintf("To work with %s, its original provider instance, %s, is required, but it has been removed. "+
				"Keep that key in the provider's for_each until an apply has removed its resources.", address, prior.provider),
		}})
		return
	}
	inst := prior.orphan(prior.from)
	change := p.newChange(address, inst, managed, prior)
	change.Before, err = p.refresh(change, prior.record)()
	if change.noteFound(); change.Former == nil {
		change.concealText(nil)
	}
	change.Action, change.Reason, change.createsFirst = plan.Delete, p.deleteReason(change), prior.createsFirst
	switch entry, unknown := asUnpredicted(inst, err); {
	case unknown:
		entry.Range = nil
		p.UnpredictedLive = append(p.UnpredictedLive, entry)
	case err != nil:
		p.Failures = append(p.Failures, Failure{Address: address, Err: err})
	case p.forgets(address, prior) && prior.state != nil:
		// Terraform does not refresh what it forgets, so it does not see that the object is gone.
		if change.Action = plan.Forget; prior.resumed == nil || change.Before == nil {
			change.Before, _ = p.upgraded(change, prior.state, prior.release) // the refresh has done so without an error
		}
		p.add(change)
	case change.Before == nil: // already gone
	case p.Stack.Config.Protects(address), p.Surroundings.Protects(address):
		p.Failures = append(p.Failures, Failure{Address: address, Err: &resource.Error{
			Summary: "Instance cannot be destroyed",
			Detail:  fmt.Sprintf("Resource %s has lifecycle.prevent_destroy set, but the plan calls for it to be destroyed.", address),
		}})
	default:
		p.add(change)
	}
}

func (p *planner) forgets(address config.Address, prior moved) bool {
	return p.Stack.Config.Forgets(address) || prior.former != nil && p.Stack.Config.StillKeeps(address, prior.former.program.Config())
}

func (p *planner) deleteReason(change *Change) plan.Reason {
	address := change.Address
	if !p.Stack.Config.Declares(address) {
		if change.Previous != nil {
			return plan.NoMoveTarget
		}
		return plan.NoResourceConfig
	}
	if address.Key == nil && p.Stack.Config.Switched(address) {
		return plan.NotEnabled
	}
	siblings := p.resources().changes[address.Resource()]
	if len(siblings) > 0 && reflect.TypeOf(siblings[0].Address.Key) != reflect.TypeOf(address.Key) {
		return plan.WrongRepetition
	}
	switch address.Key.(type) {
	case int:
		return plan.CountIndex
	case string:
		return plan.EachKey
	}
	if address.Module != "" {
		return plan.NoModule
	}
	return plan.WrongRepetition
}
