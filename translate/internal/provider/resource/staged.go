package resource

import (
	"cmp"

	"github.com/tfkube/tfkube/translate/internal/value"
)

// Staged is a [Managed] type that needs the cluster for only a small part of its work.
// Its Plan and its Request use no client, so they may run while another instance does.
type Staged interface {
	StartRead(s *Session, state *value.Value) Rest
	StartApply(s *Session, change ApplyInput) (Rest, error)
}

// Rest is what is left of a call once it is done with the cluster. It may run on any goroutine.
type Rest func() (*value.Value, error)

// Done is the rest of a call that has nothing left to do.
func Done(state *value.Value, err error) Rest {
	return func() (*value.Value, error) { return state, err }
}

// Finish completes a call that has been started.
func Finish(rest Rest, started error) (*value.Value, error) {
	state, err := rest()
	return state, cmp.Or(err, started)
}

// StartRead does as much of a Read as needs the cluster.
func StartRead(m Managed, s *Session, state *value.Value) Rest {
	if staged, ok := m.(Staged); ok {
		return staged.StartRead(s, state)
	}
	return Done(m.Read(s, state))
}

// StartApply does as much of an Apply as needs the cluster. Even an error comes with a rest.
func StartApply(m Managed, s *Session, change ApplyInput) (Rest, error) {
	if staged, ok := m.(Staged); ok {
		return staged.StartApply(s, change)
	}
	state, err := m.Apply(s, change)
	return Done(state, nil), err
}
