package eval

import (
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/config/mark"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

func (e *evaluation) prepareResource(r *config.Resource) bool {
	block, ok := e.schemaOf(r)
	if block == nil {
		return ok
	}
	e.result.schema, e.compiled = block, compile(e.config, r.Body, block, r.At, r)
	if r.Role == config.RoleSimulated {
		e.result.compiled = e.compiled
	}
	return e.addOnce(e.compiled.diags)
}

// schemaOf returns nil for a type that is not predicted, and with false for one that does not exist.
func (e *evaluation) schemaOf(r *config.Resource) (block *schema.Block, ok bool) {
	block, err := e.host.Schema(r.Address.Mode, r.Address.Type)
	if e.unsupported, _ = errors.AsType[*UnpredictedError](err); err != nil && e.unsupported == nil {
		return nil, e.addOnce(hcl.Diagnostics{config.InvalidType(r.Address.Mode, r.Block.LabelRanges[0], err.Error())})
	}
	return block, true
}

// addressOf returns the address of one of r's instances in the frame.
func (e *evaluation) addressOf(r *config.Resource, key any) config.Address {
	address := r.Address
	address.Module, address.Key = e.frame.address, key
	return address
}

func (e *evaluation) evaluateResource(r *config.Resource) {
	x := e.expand(r.Repetition)
	e.cell.expansion, e.cell.protected = x, e.isProtected(r)
	switch {
	case e.failed():
	case r.Role == config.RoleForeign:
		if r.Address.Mode == config.Managed && strings.HasPrefix(r.Address.Type, config.KubernetesName+"_") && (len(x.keys) > 0 || !x.isKnown()) {
			e.unpredicted(e.addressOf(r, nil).String(), r.At, "Resource is not predicted",
				"It belongs to the provider "+r.Source+", and only "+config.KubernetesSource+" is simulated.")
		}
		for i := 0; i < len(x.keys) && len(r.Preconditions) > 0 && !e.failed(); i++ {
			e.require(r.Preconditions, x.scope(e.frame.scope, i), "Resource precondition failed")
		}
		if r.Wanted != nil {
			e.cell.value = e.foreignValue(r)
		}
	case e.unsupported != nil:
		if len(x.keys) > 0 || !x.isKnown() {
			e.unpredicted(e.addressOf(r, nil).String(), r.At, "Resource is not predicted", e.unsupported.Reason)
		}
	default:
		if !x.isKnown() && r.Role == config.RoleSimulated {
			e.reportExpansion(e.addressOf(r, nil).String())
		}
		for i := 0; i < len(x.keys) && !e.failed(); i++ {
			e.cell.instances = append(e.cell.instances, e.newInstance(r, x.keys[i], x.scope(e.frame.scope, i)))
		}
	}
}

func (e *evaluation) newInstance(r *config.Resource, key any, scope *hcl.EvalContext) *Instance {
	inst := &Instance{
		Address: e.addressOf(r, key), Range: r.At, Lifecycle: r.Lifecycle, DependsOn: e.dependencies(), Awaits: e.awaited(),
		Source: r.Source,
	}
	e.instance = &inst.Address
	defer func() { e.instance = nil }()
	provider, name := e.providerConfig(scope)
	inst.Provider, inst.ProviderConfig, inst.Connection, inst.HostPending = name, provider.settings, provider.connection, provider.hostPending
	inst.Lifecycle.PreventDestroy = inst.Lifecycle.PreventDestroy || e.cell.protected
	if !e.require(r.Preconditions, scope, "Resource precondition failed") {
		return inst
	}
	if inst.Config = e.body(e.compiled.body, scope); !e.failed() {
		e.addCompanionInputs(r, inst, scope)
	}
	switch {
	case r.Role == config.RoleSimulated && inst.Config.Contains(value.StandIn):
		inst.unknowns = &unknowns{e.Program, e.node, e.unknownExprs}
		e.reportStandIns(inst.Address.String(), inst.Config, r.At)
	case r.Role == config.RoleBuiltIn && r.Wanted != nil:
		e.cell.arguments = append(e.cell.arguments, e.dataArguments(r, scope))
	case r.Role == config.RoleShaped:
		inst.Recorded = e.recorded(inst.Address)
	}
	e.cell.secrets = appendSecrets(e.cell.secrets, inst.Config, e.result.schema)
	inst.Lifecycle.IgnoreChanges, inst.Lifecycle.Triggers = ignoredIn(inst.Config, e.compiled.ignored), e.triggers(r, scope)
	if adopted, ok := e.imports[inst.Address]; ok && r.Role == config.RoleSimulated {
		inst.ImportID, inst.ImportRange = adopted.id, adopted.at
	}
	return inst
}

// foreignValue returns what is known of another provider's resource: what the state says, or else what is given.
func (e *evaluation) foreignValue(r *config.Resource) cty.Value {
	x := e.cell.expansion
	why := " belongs to another provider (--state can supply it)"
	if e.state != nil {
		why = " belongs to another provider, and is not in the state"
	}
	unknown := config.Cause{Kind: config.OtherProvider, Subject: e.node.String()}.StandIn(cty.DynamicPseudoType, e.node.String()+why)
	if r.Address.Mode == config.Ephemeral {
		unknown = unknown.Mark(mark.Ephemeral)
	}
	if recorded := e.state[e.addressOf(r, nil)]; !x.isKnown() && recorded != nil {
		x = recorded.expansion(r.Repetition)
	}
	return x.gather(func(i int) cty.Value {
		if attributes, ok := e.state[e.addressOf(r, nil)][x.keys[i]]; ok {
			return attributes()
		}
		return e.givenOr(unknown, e.addressOf(r, x.keys[i]).String(), e.node.String(), config.TypeKeyOf(r.Address))
	})
}
