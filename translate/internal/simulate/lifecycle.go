package simulate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// checkTriggers refuses a trigger that names no instance, in the configuration or the state.
func (p *planner) checkTriggers(inst *eval.Instance) error {
	for _, trigger := range inst.Lifecycle.Triggers {
		switch on := trigger.Address; {
		case !trigger.Visited || p.byAddress[on] != nil || p.unclaimed[on].record != nil:
		case trigger.Whole && (len(p.resources().changes[on]) > 0 || p.changes(on.String())):
		default:
			return &resource.Error{
				Summary: fmt.Sprintf("no change found for %s", on),
				Detail:  "It is in replace_triggered_by, but has no instance. Trigger on a terraform_data that always exists, and whose input refers to it.",
			}
		}
	}
	return nil
}

// triggered reports whether replace_triggered_by replaces the instance.
func (p *planner) triggered(change *Change) bool {
	inst := change.Instance
	for _, trigger := range inst.Lifecycle.Triggers {
		changes := p.resources().changes[trigger.Address.Resource()]
		if slices.ContainsFunc(changes, func(c *Change) bool { return fires(trigger, c) }) {
			return true
		}
		if change.Edited && !strings.HasPrefix(trigger.Address.Type, "kubernetes_") && (len(changes) == 0 || slices.ContainsFunc(changes, p.isOpen)) {
			p.leaveOpen(change, trigger)
		}
	}
	return false
}

// isOpen reports whether a resource with no object may change in a way that cannot be told.
func (p *planner) isOpen(change *Change) bool {
	return change.Instance.Config.Contains(value.StandIn) || p.open[change.Address]
}

// leaveOpen notes that a trigger may fire. A resource with no object passes the doubt on to what it triggers in turn.
func (p *planner) leaveOpen(change *Change, trigger config.Trigger) {
	inst := change.Instance
	if resource.IsStateOnly(change.Type) {
		p.open[inst.Address] = true
		return
	}
	p.Unpredicted = append(p.Unpredicted, eval.Unpredicted{
		Address: inst.Address.String(),
		Reason:  fmt.Sprintf("It is replaced if %s changes, which belongs to another provider.", trigger.Address),
		Range:   &inst.Range,
	})
}

func fires(trigger config.Trigger, change *Change) bool {
	switch {
	case !trigger.Whole && change.Address != trigger.Address:
		return false
	case change.Action != plan.Update && !change.Replaces():
		return false
	case len(trigger.Path) == 0, slices.ContainsFunc(slices.Concat(change.Concealed, change.Revealed), trigger.Path.Overlaps):
		return true
	}
	before, after := change.Before.At(trigger.Path), change.After.At(trigger.Path)
	if before.IsZero() && after.IsZero() {
		return after == nil && change.Replaces() && readAsZero(change, trigger.Path)
	}
	return !value.Equal(before, after)
}

// readAsZero reports whether the old object has a zero in an unset attribute, where a new one is planned with null.
func readAsZero(change *Change, attribute value.Path) bool {
	root, around := change.Type.Schema(), attribute[:len(attribute)-1]
	block := root
	if parent := root.FieldAt(around); parent != nil {
		block = parent.Block
	}
	field := block.Field(attribute.Last().Key)
	return field != nil && !field.IsBlock && root.IsLegacy() && change.Before.At(around) != nil && root.ReadWrites(block, field)
}

// inheritCreateBeforeDestroy passes create_before_destroy on to all that such a
// resource depends on, as Terraform does to keep its graph free of cycles.
func (p *planner) inheritCreateBeforeDestroy() {
	inherits := map[string]bool{}
	for _, change := range slices.Backward(p.steps) {
		inst := change.Instance
		if inst == nil || !inst.Lifecycle.CreateBeforeDestroy && (len(inherits) == 0 || !inherits[inst.Address.Static()]) {
			continue
		}
		for _, on := range inst.DependsOn {
			inherits[on] = true
		}
		change.createsFirst = true
		if change.Action == plan.DeleteCreate {
			change.Action = plan.CreateDelete
		}
	}
}
