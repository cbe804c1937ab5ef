package simulate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/plan"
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
		id = string(hclwrite.TokensForValue(cty.StringVal(known.Text())).Bytes())
	}
	return fmt.Sprintf("removed {\n  from = %s\n  lifecycle {\n    destroy = false\n  }\n}\n\nimport {\n  to = %s\n  id = %s\n}",
		from.Static(), to, id)
}

func importState(change *Change) (*value.Value, error) {
	id := change.Instance.ImportID
	state, err := change.Type.Import(change.Session, id)
	if err == nil && state != nil {
		state, err = change.Type.Read(change.Session, state)
	}
	switch {
	case err != nil && !apierrors.IsNotFound(err):
		return nil, err
	case state == nil:
		// An import says that the object exists, so the simulated cluster is what is lacking.
		return nil, &resource.UnpredictableError{Reason: fmt.Sprintf(
			"The imported object %q is not in the simulated cluster. Pass it with --cluster, or create it in --prior.", id)}
	}
	change.Imported = true
	return state, nil
}

// planOrphans plans the instances that the state has and the configuration does not.
func (p *planner) planOrphans() {
	if len(p.unclaimed) == 0 {
		return
	}
	undecided := p.undecided()
	for _, address := range slices.SortedFunc(maps.Keys(p.unclaimed), config.Address.Compare) {
		if !undecided(address) {
			p.planOrphan(address, p.unclaimed[address])
		}
	}
}

func (p *planner) planOrphan(address config.Address, prior moved) {
	managed, err := p.Stack.Provider.Managed(address.Type)
	if err != nil {
		p.Failures = append(p.Failures, Failure{Address: address, Err: &resource.Error{
			Summary: "No schema for a resource in the state",
			Detail:  err.Error() + " Remove it from the state before the upgrade.",
		}})
		return
	}
	change := p.newChange(address, prior.instance, managed, prior)
	change.Before, err = p.refresh(change, prior.record)
	change.Action, change.Reason = plan.Delete, p.deleteReason(change)
	switch entry, unknown := unpredictable(prior.instance, err); {
	case unknown:
		entry.Range = nil // it is a place in the prior configuration
		p.Unsimulated = append(p.Unsimulated, entry)
	case err != nil:
		p.Failures = append(p.Failures, Failure{Address: address, Err: err})
	case change.Before == nil: // already gone
	case p.Stack.Config.Forgets(address):
		change.Action = plan.Forget
		p.add(change)
	case prior.instance.Lifecycle.PreventDestroy && p.Stack.Config.Declares(address) && p.stillProtected(address):
		p.Failures = append(p.Failures, Failure{Address: address, Err: &resource.Error{
			Summary: "Instance cannot be destroyed",
			Detail:  fmt.Sprintf("Resource %s has lifecycle.prevent_destroy set, but the plan calls for it to be destroyed.", address),
		}})
	default:
		p.add(change)
	}
}

// stillProtected reports whether the instance's block still sets prevent_destroy, as far as its other instances show.
func (p *planner) stillProtected(address config.Address) bool {
	siblings := p.byResource[address.Resource()]
	return len(siblings) == 0 || siblings[0].Instance.Lifecycle.PreventDestroy
}

// undecided returns a test for the addresses whose instances the walk could not
// enumerate. Those may well still be configured, so they are not planned for deletion.
func (p *planner) undecided() func(config.Address) bool {
	return func(address config.Address) bool {
		text := address.String()
		return slices.ContainsFunc(p.Unpredicted, func(u config.Unpredicted) bool { return Within(text, u.Address) })
	}
}

// Within reports whether address is the module, resource or instance outer, or lies in it.
func Within(address, outer string) bool {
	rest, found := strings.CutPrefix(address, outer)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

func (p *planner) deleteReason(change *Change) string {
	address := change.Address
	if !p.Stack.Config.Declares(address) {
		if change.Previous != nil {
			return "delete_because_no_move_target"
		}
		return "delete_because_no_resource_config"
	}
	siblings := p.byResource[address.Resource()]
	if len(siblings) > 0 && fmt.Sprintf("%T", siblings[0].Address.Key) != fmt.Sprintf("%T", address.Key) {
		return "delete_because_wrong_repetition"
	}
	switch address.Key.(type) {
	case int:
		return "delete_because_count_index"
	case string:
		return "delete_because_each_key"
	}
	if address.Module != "" {
		return "delete_because_no_module"
	}
	return "delete_because_wrong_repetition"
}
