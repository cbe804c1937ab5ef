package simulate

import (
	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// planData reads a data source, unless it has to wait for the apply.
func (p *planner) planData(inst *config.Instance, source resource.Data) *value.Value {
	if !p.validate(inst, source.Schema()) {
		return nil
	}
	if inst.Config.HasPending() || p.awaitsChange(inst) {
		p.unsettled = true
		return withUnknowns(source.Schema(), inst, false)
	}
	p.data[inst.Address] = p.world.read(inst, source, &p.Report)
	return p.data[inst.Address]
}

func (w *World) read(inst *config.Instance, source resource.Data, report *Report) *value.Value {
	state, err := source.Read(w.session(inst), inst.Config)
	if entry, ok := unpredictable(inst, err); ok {
		report.Unpredicted = append(report.Unpredicted, entry)
		return withUnknowns(source.Schema(), inst, true)
	}
	if err != nil {
		report.fail(inst, err)
		return nil
	}
	if len(w.secrets) > 0 {
		state = inheritByText(state, inst.Config, w.secrets)
	}
	return settle(source.Schema(), w.cluster(inst), state, inst.Config)
}
