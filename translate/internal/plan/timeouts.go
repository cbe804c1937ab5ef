package plan

import (
	"fmt"
	"time"

	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// timeouts plans the only single block that the SDK has. It takes no part in the
// diff, and the SDK stops early at an empty diff unless it has an identity to carry.
func (p *sdkPlanner) timeouts(s slot) *value.Value {
	if p.identified && !Same(s.Field, s.old, s.configured) {
		p.change(false)
	}
	return s.configured
}

// checkTimeouts refuses a bad duration, which the SDK notices only if it does not stop early.
func checkTimeouts(timeouts *value.Value) error {
	for name, timeout := range timeouts.Members() {
		if _, err := time.ParseDuration(timeout.Text()); err != nil && !timeout.IsStandIn() {
			return &resource.Error{
				Summary:   fmt.Sprintf("Error parsing %q timeout: %v", name, err),
				Attribute: value.PathOf("timeouts", name),
			}
		}
	}
	return nil
}
