package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// A visit is the instances of one cell, in the hands of the host.
type visit struct {
	frame   *frame
	cell    *cell
	answers []*Answer
}

func (e *evaluation) publishResource(r *config.Resource) {
	x := e.cell.expansion
	if e.cell.protected {
		e.protected[e.addressOf(r, nil)] = true
	}
	switch {
	case e.count(len(x.keys)) != nil:
		return
	case e.unsupported != nil:
		unknown := config.Cause{Kind: config.UnknownUpstream, Subject: e.node.String()}.StandIn(cty.DynamicPseudoType, e.node.String()+" is not predicted")
		e.cell.value = x.gather(func(int) cty.Value { return unknown })
	case r.Role != config.RoleForeign:
		e.visit(r)
	}
	if e.cell.value != cty.NilVal {
		e.frame.scope.Variables[r.Key] = e.cell.value
	}
}

// visit hands the cell's instances to the host. The cell has no value until the answers are published.
func (e *evaluation) visit(r *config.Resource) {
	e.cell.value = cty.NilVal
	answers := make([]*Answer, len(e.cell.instances))
	for i, inst := range e.cell.instances {
		if e.budget.Poll() != nil {
			return
		}
		if len(e.imports) > 0 {
			delete(e.imports, inst.Address)
		}
		answers[i] = e.host.Visit(inst)
	}
	if r.WantedOfEach() != nil {
		e.visits = append(e.visits, visit{e.frame, e.cell, answers})
	}
}

// publishAnswers comes after the last frame, so that the host can work on all of a resource's instances at once.
func (e *evaluation) publishAnswers() {
	if len(e.visits) == 0 {
		return
	}
	e.host.Await()
	r := e.node.Object.(*config.Resource)
	for _, v := range e.visits {
		e.frame, e.cell = v.frame, v.cell
		seen := make([]cty.Value, len(v.answers))
		for i, answer := range v.answers {
			if e.budget.Poll() != nil {
				return
			}
			seen[i] = e.see(r, i, answer)
		}
		e.cell.value = e.cell.expansion.gather(func(i int) cty.Value { return seen[i] })
		e.frame.scope.Variables[r.Key] = e.cell.value
	}
}

// see returns the value of one of the cell's instances, and checks its postconditions.
func (e *evaluation) see(r *config.Resource, i int, answer *Answer) (seen cty.Value) {
	inst, state := e.cell.instances[i], answer.State
	reader := stateReader{types: e.types, address: inst.Address, root: e.result.schema, stage: answer.Stage}
	if r.Role == config.RoleBuiltIn {
		seen = e.cell.arguments[i].restore(reader.instance(state, config.Everything), inst.Config, state)
	} else {
		seen = reader.instance(state, r.WantedOfEach())
	}
	e.result.pending = e.result.pending || reader.pending
	e.result.overmarked = e.result.overmarked || isOvermarked(e.result.schema, inst.Config, state) ||
		r.Role == config.RoleBuiltIn && inst.Config.Contains(value.Sensitive) && !state.HasPending() // its output is not sensitive to Terraform
	_ = e.budget.Spend(reader.work) // the next Poll sees a failure
	if len(r.Postconditions) > 0 {
		e.checkPostconditions(r, inst, seen, e.cell.expansion.scope(e.frame.scope, i))
	}
	return seen
}

// checkPostconditions uses a cell of its own, since what it finds holds for this walk only.
func (e evaluation) checkPostconditions(r *config.Resource, inst *Instance, self cty.Value, scope *hcl.EvalContext) {
	e.cell, e.instance = &cell{}, &inst.Address
	scope = scope.NewChild()
	scope.Variables = map[string]cty.Value{"self": self}
	e.require(r.Postconditions, scope, "Resource postcondition failed")
	e.collect(e.cell.remarks)
}
