package simulate

import (
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// refresh fetches the instance's object. The rest returns its state as the cluster now has it, or nil if there is none.
func (p *planner) refresh(change *Change, prior *record) resource.Rest {
	state, err := p.priorState(change, prior)
	if state == nil || err != nil {
		return resource.Done(nil, err)
	}
	read := change.startRead(state)
	settler := change.settler()
	return func() (*value.Value, error) {
		refreshed, err := read()
		if refreshed == nil || err != nil {
			return nil, err
		}
		if change.refreshed = refreshed; change.Recorded != nil {
			refreshed = p.world.setting.State.Conceal(refreshed)
		}
		return settler.settle(refreshed, state), nil
	}
}

// noteFound keeps the object that the refresh has read.
func (c *Change) noteFound() {
	if c.refreshed != nil {
		c.Found, c.refreshed = c.stored(c.refreshed), nil
	}
}

// priorState returns the state that a refresh starts from, or nil.
func (p *planner) priorState(change *Change, prior *record) (state *value.Value, err error) {
	switch {
	case prior != nil && prior.unpredicted != nil:
		return nil, prior.unpredicted
	case prior != nil:
		state = prior.state
		if prior.resumed != nil {
			state, err = p.resume(change, prior)
		}
		if err == nil {
			state, err = p.upgraded(change, state, prior.release)
		}
		change.guess = prior.guess
	case change.Instance.Recorded != nil:
		state = change.Instance.Recorded
	case change.Instance.ImportID != "":
		state, err = importState(change)
	}
	return state, err
}

// upgraded returns a state that a release wrote, as the stack's release takes it.
func (p *planner) upgraded(change *Change, state *value.Value, from version.Version) (*value.Value, error) {
	if from == p.Stack.Provider.Version() {
		return state, nil
	}
	return change.Type.Upgrade(state, from)
}

func importState(change *Change) (*value.Value, error) {
	id := change.Instance.ImportID
	session := seeingWhole(change.Session, change.Cluster)
	client := &missing{Client: session.Client, in: change.Cluster}
	session.Client = client
	state, err := change.Type.Import(session, id)
	if err == nil && state != nil {
		state, err = change.Type.Read(session, state)
	}
	switch {
	case err != nil && !apierrors.IsNotFound(err):
		return nil, err
	case state == nil:
		return nil, absentImport(change, client.ref)
	}
	change.Imported = true
	return state, nil
}
