package simulate

import (
	"cmp"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/state"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Change is what is planned for one resource instance. An apply adds [Applied], and revises only Instance and Unpredicted.
type Change struct {
	plan.Change
	Address config.Address
	// Previous is the address in the state, if it is another.
	Previous *config.Address
	Reason   plan.Reason
	Imported bool

	// Instance is nil if the configuration no longer has the instance. The apply fills in what was known only then.
	Instance *eval.Instance
	// Former is nil if the instance is new or imported, or comes from a real state with no prior configuration.
	Former *Former
	// Edited is set if that was with another configuration.
	Edited  bool
	Type    resource.Managed
	Session *resource.Session
	Cluster *cluster.Cluster

	// Recorded is the instance in the real state that the plan starts from, before the refresh, or nil.
	Recorded *value.Value
	// Made is set if the change is that of a real plan.
	Made *state.ResourceChange
	// Found is the object as the plan found it.
	Found Stored
	// Unpredicted is set if the manifest is known, but not what becomes of it.
	Unpredicted bool

	// Applied is zero until the apply comes to the instance.
	Applied Applied

	serial int
	// dependedOn is what the instance was last applied after.
	dependedOn []string
	guess      *guess
	// createsFirst is set if create_before_destroy holds, in its own right or by inheritance.
	// For an instance that is to be deleted, that is what the state says.
	createsFirst bool
	// creation is another change that has created the object from the same configuration, or nil.
	creation *resource.ApplyInput
	// refreshed is the state that Found is yet to be looked up by.
	refreshed *value.Value
	// request is what creating After sends, if the plan has had time to build that.
	request kube.Object
}

// Applied is what an apply has made of a [Change].
type Applied struct {
	// Final is the change with no value left unknown. It is nil if the apply has passed the instance over.
	Final *resource.ApplyInput
	// State is the instance's new state. It is nil if the write has failed.
	State *value.Value

	// serial is set if the object was written, and guess takes the place of the change's once Final is set.
	serial int
	guess  *guess
	// revisited is set once the instance has been evaluated again.
	revisited bool
	// hastened is set if it was applied before its turn, for the sake of another.
	hastened bool
}

// Stored is an object in a cluster at one moment, with how it came to be.
type Stored struct {
	// Object is nil if there is no such object.
	Object  kube.Object
	History []cluster.Step
}

// Origins returns who set each field.
func (s Stored) Origins() []cluster.Origin { return cluster.Origins(s.History, nil) }

// Edited reports whether the object has been written since it was created.
func (s Stored) Edited() bool {
	return len(s.History) > 0 && slices.ContainsFunc(s.History[1:], func(step cluster.Step) bool { return step.Stage == cluster.Request })
}

// Replaces reports whether the object is deleted and created again.
func (c *Change) Replaces() bool { return c.Action.Replaces() }

// stage says how far the object has come. The change may be nil.
func (c *Change) stage() eval.Stage {
	switch {
	case c == nil || c.Unpredicted:
		return eval.Planned
	case c.Action == plan.NoOp || c.Action == plan.Update:
		return eval.Refreshed
	case c.Applied.State != nil:
		return eval.Created
	}
	return eval.Planned
}

// Current returns the instance's object as the last apply has left it.
func (c *Change) Current() (current Stored) {
	if state := cmp.Or(c.Applied.State, c.Before); state != nil {
		if ref, ok := c.Type.Target(state); ok {
			current.Object, current.History = c.Cluster.Undisturbed(ref)
		}
	}
	return current
}

func (c *Change) stored(state *value.Value) Stored {
	ref, ok := c.Type.Target(state)
	if !ok {
		return Stored{}
	}
	obj, err := c.Cluster.Get(ref)
	if err != nil {
		return Stored{}
	}
	return Stored{Object: obj, History: c.Cluster.History(ref)}
}

// created returns the change that has created the object from this configuration, in this apply or an earlier one, or nil.
func (c *Change) created() *resource.ApplyInput {
	if final := c.Applied.Final; final != nil && final.Prior == nil {
		return final
	}
	return c.creation
}

// Detached reports whether [Change.Creation] and its request need no cluster, so that any goroutine may ask for them.
func (c *Change) Detached() bool {
	_, staged := c.Type.(resource.Staged)
	return staged
}

// Creation returns the change that would create the instance from nothing, with
// what is known only after apply filled in, if the plan was applied.
func (c *Change) Creation() (resource.ApplyInput, error) {
	switch created := c.created(); {
	case created != nil:
		return *created, nil
	case c.Unpredicted:
		return resource.ApplyInput{Planned: c.Instance.Config, Config: c.Instance.Config}, nil
	}
	planned, _, err := c.Type.Plan(c.Session, nil, c.Instance.Config)
	return resource.ApplyInput{Planned: planned, Config: c.Instance.Config}, err
}
