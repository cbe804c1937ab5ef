// Package plan works out what Terraform plans for one resource instance: a
// schema, a prior state and a configuration go in, and a change comes out.
//
// [SDK] and [Framework] are the provider's half, for the two libraries that
// resource types are built on. [Resource] is Terraform's half, and calls one of
// them. All are pure functions.
//
// States are sparse. In a block that a state of the SDK has, an absent field is
// its zero value, as after a refresh. A stand-in, on either side, is taken to
// equal whatever is on the other side.
package plan

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Change is the plan for one instance.
type Change struct {
	Action        Action
	Before, After *value.Value
	// Config is what After was planned from. Unless an object is created, ignored
	// attributes have their prior values in it.
	Config *value.Value
	// Replace lists the attributes that force replacement, in order.
	Replace []value.Path
	// Concealed and Revealed list the values that become sensitive, and that cease
	// to be. That alone is an update.
	Concealed, Revealed []value.Path
}

// Lifecycle holds the settings that Terraform applies around the provider's plan.
type Lifecycle struct {
	IgnoreChanges       []value.Path
	IgnoreAll           bool
	CreateBeforeDestroy bool
	ForceReplace        bool // as replace_triggered_by does
	// Applied is the configuration that the prior state came from, if that is
	// known. It tells which values were sensitive.
	Applied *value.Value
}

// Planner is the provider's half of a plan. The prior state is nil on create.
type Planner func(prior, config *value.Value) (planned *value.Value, replace []value.Path, err error)

// Resource plans an instance. A nil prior creates it, and a nil config deletes it.
func Resource(block *schema.Block, prior, config *value.Value, life Lifecycle, planner Planner) (Change, error) {
	switch {
	case config == nil && prior == nil:
		return Change{}, nil
	case config == nil:
		return Change{Action: Delete, Before: prior}, nil
	case prior == nil:
		return create(Change{Action: Create, Config: config}, planner)
	}

	change, err := update(block, prior, config, life, planner)
	if err != nil || len(change.Replace) == 0 && !life.ForceReplace {
		return change, err
	}
	change.Action = DeleteCreate
	if life.CreateBeforeDestroy {
		change.Action = CreateDelete
	}
	change.Config = config // a new object has no changes to ignore
	return create(change, planner)
}

func create(change Change, planner Planner) (Change, error) {
	planned, _, err := planner(nil, change.Config)
	if err != nil {
		return Change{}, err
	}
	change.After = planned
	return change, nil
}

// update plans a change in place, and lists what stands in its way.
func update(block *schema.Block, prior, config *value.Value, life Lifecycle, planner Planner) (Change, error) {
	change := Change{Action: NoOp, Before: prior, After: prior, Config: prior}
	if life.IgnoreAll {
		return change, nil
	}
	change.Config = settleStandIns(prior, ignoreChanges(block, prior, config, life.IgnoreChanges))
	planned, replace, err := planner(prior, change.Config)
	if err != nil {
		return Change{}, err
	}
	if change.noteSensitivity(block, life, config); planned == prior {
		return change, nil
	}

	// The SDK may change an ignored attribute on its own, such as by a default.
	// What is put back comes from a sparse state, so its zeros may be missing.
	rule := exact
	if restored := ignoreChanges(block, prior, planned, life.IgnoreChanges); restored != planned {
		planned, rule = restored, loose
	}
	if rule.sameBlock(block, prior, planned) {
		return change, nil
	}
	change.Action, change.After = Update, planned
	change.Replace = sortPaths(slices.DeleteFunc(slices.Clone(replace), func(path value.Path) bool {
		return rule.sameAt(block, prior, planned, path)
	}))
	return change, nil
}

// sortPaths orders paths step by step, and drops repeats.
func sortPaths(paths []value.Path) []value.Path {
	if len(paths) == 0 {
		return nil
	}
	slices.SortFunc(paths, value.Path.Compare)
	return slices.CompactFunc(paths, slices.Equal)
}
