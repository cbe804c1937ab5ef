package simulate

import (
	"context"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Handover is a world in which one configuration is to take over the objects of another.
type Handover struct {
	world *World
	// First is nil if the world resumes from a real state.
	First *Round
	// Baseline is what the configuration plans as it is. It is nil if First failed.
	Baseline *Plan
}

// NewHandover applies prior, or resumes from the setting's state, and then plans current.
func NewHandover(ctx context.Context, setting Setting, prior, current *Stack) *Handover {
	h := &Handover{world: NewWorld(setting)}
	if !h.world.resume(ctx, prior, current) {
		if h.First = new(h.world.Run(ctx, prior)); h.First.Failed() {
			return h
		}
	}
	h.Baseline = h.world.Plan(ctx, current)
	return h
}

// Presume imports the object of an instance of Baseline into an instance of heir, if its name is a stand-in.
// An import block cannot be followed then, although it names the object by the same expressions.
func (h *Handover) Presume(old *Change, heir *Stack, address config.Address) {
	id, metadata := old.Before.Get("id"), old.Instance.Config.Get("metadata").First()
	managed, err := heir.Provider.Managed(address.Type)
	if id == nil || err != nil || !metadata.Get("name").Is(value.StandIn) && !metadata.Get("namespace").Is(value.StandIn) {
		return
	}
	if state, err := managed.Import(old.Session, id.Text()); err == nil {
		h.world.state[address] = &record{state: state.With("id", id), release: heir.Provider.Version(), provider: old.Instance.Provider, settings: old.Instance.ProviderConfig}
	}
}

// Run plans and applies heir, and returns the plan after that too, unless either fails. A handover is run once.
func (h *Handover) Run(ctx context.Context, heir *Stack) (round Round, next *Plan) {
	if round = h.world.Run(ctx, heir); !round.Failed() {
		next = h.world.Plan(ctx, heir)
	}
	return round, next
}

// Steps is Changes together with those of the types that have no object, such as terraform_data.
func (p *Plan) Steps() []*Change { return p.steps }
