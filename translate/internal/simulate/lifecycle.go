package simulate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// triggered reports whether replace_triggered_by replaces the instance.
func (p *planner) triggered(inst *config.Instance, prior *record) bool {
	edited := prior != nil && prior.stack.Program != p.Stack.Program
	for _, trigger := range inst.Lifecycle.Triggers {
		if trigger.Value != nil && !trigger.Value.Contains(value.Unpredictable) {
			if prior != nil && valueChanged(trigger, prior.instance) {
				return true
			}
			continue
		}
		if edited && !strings.HasPrefix(trigger.Address.Type, "kubernetes_") {
			p.Unpredicted = append(p.Unpredicted, config.Unpredicted{
				Address: inst.Address.String(),
				Reason:  fmt.Sprintf("It is replaced if %s changes, which belongs to another provider.", trigger.Address),
				Range:   &inst.Range,
			})
		}
		if slices.ContainsFunc(p.byResource[trigger.Address.Resource()], func(c *Change) bool { return fires(trigger, c) }) {
			return true
		}
	}
	return false
}

// valueChanged reports whether the terraform_data behind a trigger has changed since the last apply.
func valueChanged(trigger config.Trigger, former *config.Instance) bool {
	return trigger.Value.HasPending() || slices.ContainsFunc(former.Lifecycle.Triggers, func(was config.Trigger) bool {
		return was.Address == trigger.Address && slices.Equal(was.Path, trigger.Path) && !value.Equal(was.Value, trigger.Value)
	})
}

func fires(trigger config.Trigger, change *Change) bool {
	switch {
	case !trigger.Whole && change.Address != trigger.Address:
		return false
	case change.Action != plan.Update && !change.Replaces():
		return false
	case len(trigger.Path) == 0:
		return true
	}
	before, after := change.Before.At(trigger.Path), change.After.At(trigger.Path)
	if before.IsZero() && after.IsZero() {
		return false
	}
	return !value.Equal(before, after)
}

// inheritCreateBeforeDestroy passes create_before_destroy on to all that such a
// resource depends on, as Terraform does to keep its graph free of cycles.
func (p *planner) inheritCreateBeforeDestroy() {
	inherits := map[string]bool{}
	for _, change := range slices.Backward(p.Changes) {
		inst := change.Instance
		if inst == nil || !inst.Lifecycle.CreateBeforeDestroy && (len(inherits) == 0 || !inherits[inst.Address.Static()]) {
			continue
		}
		for _, on := range inst.DependsOn {
			inherits[on] = true
		}
		if change.Action == plan.DeleteCreate {
			change.Action = plan.CreateDelete
		}
	}
}
