package translate

import (
	"encoding/json"

	"github.com/tfkube/tfkube/translate/internal/view"
)

// State is the attributes of a resource instance, with sensitive values hidden
// unless Options.ShowSensitive is set. Each method returns a new copy, shaped as
// in Terraform's JSON plan.
type State struct{ view view.State }

// Values returns every attribute, except those known only after apply.
func (s *State) Values() map[string]any { return s.view.Values() }

// Unknown mirrors the attributes, with true for those known only after apply.
func (s *State) Unknown() map[string]any { return s.view.Unknown() }

// Sensitive mirrors the attributes, with true for the sensitive ones.
func (s *State) Sensitive() map[string]any { return s.view.Sensitive() }

// MarshalJSON encodes [State.Values].
func (s *State) MarshalJSON() ([]byte, error) { return json.Marshal(s.Values()) }
