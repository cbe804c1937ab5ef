package simulate

import (
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/check"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// finalPlan plans the change again, as Terraform does just before it applies it.
// was is the configuration that the first plan saw.
func (c *Change) finalPlan(was *value.Value) (plan.Change, error) {
	block := c.Type.Schema()
	if problems := check.Config(block, c.Instance.Config); len(problems) > 0 {
		return plan.Change{}, &problems[0]
	}
	before := c.Before
	if c.Replaces() {
		before = nil
	}
	final, err := c.plan(before, false)
	if err != nil {
		return final, err
	}
	if broken := plan.BrokenPromise(block, was, c.Instance.Config, c.After, final.After); broken != nil {
		return final, &resource.Error{
			Summary: resource.InconsistentFinalPlan, Attribute: broken,
			Detail: "The plan took this value from another resource, and applying that resource has changed it.",
		}
	}
	if strict, ok := c.Type.(resource.Strict); ok {
		return final, strict.CheckFinalPlan(c.Session, c.After, final.After)
	}
	return final, nil
}
