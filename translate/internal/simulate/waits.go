package simulate

import (
	"errors"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
)

// A rollout that is stalled may yet finish, since Terraform applies other resources meanwhile and one of
// them may bring what its pods lack. So the apply goes on, and each wait is decided once it has ended.

// wait is a provider that is waiting for a rollout.
type wait struct {
	change *Change
	check  func() error
	// deadlock is set if what cures the rollout waits for it in turn.
	deadlock error
}

// waits holds the waits of one apply.
type waits struct {
	all []*wait
	// of holds those that may still be stalled, by the static address of their resource.
	of map[string][]*wait
	// behind holds, for the static address of each resource, the stalled ones that it depends on.
	behind map[string][]string
}

func (w *waits) begin(change *Change, stalled *resource.StalledError) {
	if w.of == nil {
		w.of, w.behind = map[string][]*wait{}, map[string][]string{}
	}
	next, address := &wait{change: change, check: stalled.Check}, change.Address.Static()
	w.all, w.of[address] = append(w.all, next), append(w.of[address], next)
}

// follow notes which stalled resources a change depends on.
func (w *waits) follow(change *Change) {
	if len(w.all) == 0 {
		return
	}
	var ahead []string
	for _, on := range change.Instance.DependsOn {
		if ahead = append(ahead, w.behind[on]...); len(w.of[on]) > 0 {
			ahead = append(ahead, on)
		}
	}
	slices.Sort(ahead)
	w.behind[change.Address.Static()] = slices.Compact(ahead)
}

// ahead returns the stalled resources that a change depends on.
func (w *waits) ahead(change *Change) []string {
	if len(w.all) == 0 {
		return nil
	}
	return w.behind[change.Address.Static()]
}

// write applies a change. Terraform would hold it back until the waits ahead of it are over, so it must not be what ends one.
func (w *waits) write(change *Change) (resource.Rest, error) {
	stalled := map[*wait]error{}
	for _, address := range w.ahead(change) {
		for ; len(w.of[address]) > 0; w.of[address] = w.of[address][1:] {
			if first := w.of[address][0]; first.deadlock != nil {
				break
			} else if err := first.check(); err != nil {
				stalled[first] = err
				break
			}
		}
	}
	rest, err := change.startWrite()
	for first, err := range stalled {
		if first.check() == nil {
			first.deadlock = err
		}
	}
	if waiting, ok := errors.AsType[*resource.StalledError](err); ok {
		w.begin(change, waiting)
		return rest, nil
	}
	return rest, err
}

// endWaits fails the rollouts that are still stalled. What depends on them was never begun, and so has not failed.
func (a *applier) endWaits() {
	timedOut := map[string]bool{}
	for _, w := range a.waits.all {
		err := w.deadlock
		if err == nil {
			err = w.check()
		}
		if err == nil {
			continue
		}
		if a.refuse(w.change, err); !a.world.setting.Lenient {
			w.change.Applied.State, timedOut[w.change.Address.Static()] = nil, true
		}
	}
	a.Failures = slices.DeleteFunc(a.Failures, func(f Failure) bool {
		return slices.ContainsFunc(a.waits.behind[f.Address.Static()], func(address string) bool { return timedOut[address] })
	})
}

// PodRefusal explains why the instance's workload is short of pods once the plan is applied, if it is.
func (c *Change) PodRefusal() (*kube.PodRefusal, Explanation) {
	if c.Applied.State == nil || c.Unpredicted {
		return nil, Explanation{}
	}
	ref, ok := c.Type.Target(c.Applied.State)
	if !ok {
		return nil, Explanation{}
	}
	refusal := c.Cluster.PodRefusal(ref)
	if refusal == nil {
		return nil, Explanation{}
	}
	return refusal, Failure{Instance: c.Instance, Change: c, Err: resource.TimedOut("Pods are refused", refusal)}.Explain()
}
