package simulate

import (
	"errors"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/provider"
	"github.com/tfkube/tfkube/translate/internal/provider/check"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// host lets the language walk a stack. Each walk has its own.
type host struct {
	managed func(*eval.Instance, resource.Managed) conclusion
	data    func(*eval.Instance, resource.Data) *value.Value
	plan    *Plan
	backlog *backlog
	names   standInNames
}

func (h *host) Rank(typeName string) int { return provider.Rank(typeName) }

func (h *host) Schema(mode config.Mode, typeName string) (*schema.Block, error) {
	var (
		described interface{ Schema() *schema.Block } = h.plan.Stack.Provider
		err       error
	)
	switch mode {
	case config.Managed:
		described, err = h.plan.managed(config.Address{Type: typeName})
	case config.Data:
		described, err = h.plan.Stack.Provider.Data(typeName)
	}
	if cause, ok := errors.AsType[*resource.UnpredictedError](err); ok {
		return nil, &eval.UnpredictedError{Reason: cause.Reason}
	}
	if err != nil {
		return nil, err
	}
	return described.Schema(), nil
}

func (h *host) Check(block *schema.Block, idle *eval.Instance) (diags hcl.Diagnostics) {
	for _, problem := range check.Config(block, idle.Config) {
		diags = diags.Append(&hcl.Diagnostic{
			Severity: hcl.DiagError, Summary: problem.Summary, Detail: problem.Detail,
			Subject: idle.SourceOf(problem.Attribute), Extra: idle.Address,
		})
	}
	return diags
}

// Visit is called only for the types that Schema has accepted.
func (h *host) Visit(inst *eval.Instance) *eval.Answer {
	if inst.Address.Mode == config.Data {
		h.backlog.clear()
		source, _ := h.plan.Stack.Provider.Data(inst.Address.Type)
		return &eval.Answer{State: h.data(inst, source), Stage: eval.Refreshed}
	}
	managed, _ := h.plan.managed(inst.Address)
	answer, conclude := &eval.Answer{}, h.managed(h.names.distinguish(withMetadata(managed.Schema(), inst)), managed)
	h.backlog.then(func() {
		answer.State = conclude()
		answer.Stage = h.plan.Change(inst.Address).stage()
	})
	return answer
}

func (h *host) Await() { h.backlog.clear() }
