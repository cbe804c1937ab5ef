package simulate

import (
	"fmt"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// planData reads a data source, unless it has to wait for the apply.
func (p *planner) planData(inst *eval.Instance, source resource.Data) *value.Value {
	if !p.validate(inst, source.Schema()) {
		return nil
	}
	if inst.Config.HasPending() || slices.ContainsFunc(inst.Awaits, p.changesAny) {
		p.unsettled = true
		return withUnknowns(source.Schema(), inst, false)
	}
	gaps := len(p.Unpredicted)
	p.data[inst.Address] = p.world.read(inst, tooEarly{source, p, inst}, &p.Report)
	if on := p.changingDependency(inst); on != "" && len(p.Unpredicted) > gaps {
		p.Unpredicted[gaps].Reason += fmt.Sprintf(" If it comes from %s, add a depends_on: Terraform reads this before that is applied, "+
			"since only a direct reference makes a data source wait.", on)
	}
	return p.data[inst.Address]
}

func (p *planner) changesAny(a *config.Ancestry) bool {
	changes, known := p.ancestries[a]
	if !known {
		changes = a.Resource != "" && p.changes(a.Resource) || slices.ContainsFunc(a.Behind, p.changesAny)
		if p.ancestries == nil {
			p.ancestries = map[*config.Ancestry]bool{}
		}
		p.ancestries[a] = changes
	}
	return changes
}

// changes reports whether a resource that the walk has passed has a change, if only an instance to delete.
func (p *planner) changes(resource string) bool {
	if p.leftOver == nil {
		p.leftOver = map[string][]config.Address{}
		for address := range p.unclaimed {
			for _, name := range namesOf(address) {
				p.leftOver[name] = append(p.leftOver[name], address)
			}
		}
	}
	p.leftOver[resource] = slices.DeleteFunc(p.leftOver[resource], func(address config.Address) bool { return p.unclaimed[address].record == nil })
	return p.resources().changing[resource] || len(p.leftOver[resource]) > 0
}

func (w *World) read(inst *eval.Instance, source resource.Data, report *Report) *value.Value {
	state, err := source.Read(seeingWhole(w.session(inst), w.cluster(inst)), inst.Config)
	if fetched := w.asFetched(inst, source.Schema(), state, err); fetched != nil {
		state, err = fetched, nil
		report.Assumptions = append(report.Assumptions, Assumption{inst.Address.String(), "It reads what the state has for it."})
	}
	if entry, ok := asUnpredicted(inst, err); ok {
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
	return newSettler(source.Schema(), w.cluster(inst)).settle(state, inst.Config)
}
