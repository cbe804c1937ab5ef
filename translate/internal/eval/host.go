package eval

import (
	"cmp"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Host plays the kubernetes provider, terraform_data and the utility providers during a walk.
type Host interface {
	// Schema describes a resource type, or the provider block if mode is
	// [Provider]. After a [*UnpredictedError] error the instances are stand-ins. Any
	// other error says why the type is invalid.
	Schema(mode config.Mode, typeName string) (*schema.Block, error)
	// Rank orders the resources that are ready: lower ranks first, then by address.
	Rank(typeName string) int
	// Check runs the provider's validators on a block that is not visited.
	Check(block *schema.Block, idle *Instance) hcl.Diagnostics
	// Visit hands over an instance. The host may fill in its answer as late as the next Await.
	Visit(inst *Instance) *Answer
	// Await is called before any answer is looked at, and at the end of a walk.
	Await()
}

// Answer is what references to an instance see. A nil State is a stand-in.
type Answer struct {
	State *value.Value
	Stage Stage
}

// Stage says how far an object has come, which decides what references see of
// the attributes that its sparse state leaves out.
type Stage uint8

// The stages of a resource that is built on the plugin SDK.
const (
	Planned   Stage = iota // they are null
	Created                // a scalar is zero, and a collection is still null
	Refreshed              // they are zero
)

// UnpredictedError is a [Host]'s answer for a valid type that it cannot simulate.
type UnpredictedError struct{ Reason string }

func (e *UnpredictedError) Error() string { return e.Reason }

// Pass says what kind of walk is wanted.
type Pass struct {
	// Planning admits values that are known only after apply. Otherwise
	// timestamp and uuid return made-up values, which differ by Run.
	Planning bool
	Run      int
	// Memory, if it is set, is shared with the caller's earlier walks.
	Memory *Memory
}

// Memory keeps a caller's last walk. The program's own may be another caller's, on a release with other schemas. The zero value is ready to use.
type Memory struct {
	program *Program
	results memory
}

// Instance is one evaluated instance of a resource or data source.
type Instance struct {
	Address config.Address
	Range   hcl.Range // the block's header
	Config  *value.Value
	// Provider identifies the provider configuration: "kubernetes",
	// "kubernetes.eu" or "module.x.kubernetes".
	Provider string
	// Source is the provider's address, as namespace/name.
	Source string
	// Connection is the same for the configurations that are known to reach one
	// cluster, and "" if nothing is known. It may hold secrets.
	Connection string
	// HostPending is set if the provider learns only in the apply where its cluster is.
	HostPending bool
	// ProviderConfig holds the settings that affect objects, not the connection.
	ProviderConfig *value.Value
	Lifecycle      config.Lifecycle
	// DependsOn holds the sorted static addresses of the nearest visited
	// resources that the instance depends on. Instances share it.
	DependsOn []string
	// Awaits holds the resources whose changes put off reading a data source until the apply.
	Awaits []*config.Ancestry

	ImportID    string
	ImportRange *hcl.Range
	// Recorded is what a real state has of a resource whose values would otherwise be made up.
	Recorded *value.Value
	// Files holds those that a data source has asked for.
	Files []resource.File

	unknowns *unknowns
	// fieldSource finds a field of the object that an attribute has as text. It may be nil.
	fieldSource func(field value.Path) *hcl.Range
}

// SourceOf returns where path is written or, if it is not, the nearest block around it.
func (inst *Instance) SourceOf(path value.Path) *hcl.Range {
	source, node := &inst.Range, inst.Config
	for i, step := range path {
		if node.Held() != nil && inst.fieldSource != nil {
			return cmp.Or(inst.fieldSource(path[i:]), source)
		}
		if node = node.Child(step); node.Source() != nil {
			source = node.Source()
		}
	}
	return source
}

// Outcome is what a walk has to say, apart from its visits.
type Outcome struct {
	// Diagnostics that concern one instance have its [Address] in Extra.
	Diagnostics hcl.Diagnostics
	Unpredicted []Unpredicted
	// Assumptions say, in a sentence each, which mocks stand for real values.
	Assumptions []string
	// Secrets holds the text of every sensitive string and number seen.
	Secrets []string
	// Surroundings is nil for a state or a plan.
	Surroundings *Surroundings
}

// Unpredicted names an instance, resource or module that is not fully known.
type Unpredicted struct {
	// LeftOut is set if not even its instances, or whether they are new, can be added.
	LeftOut         bool
	Address, Reason string
	Causes          []config.Cause
	Range           *hcl.Range
	// OfValues is set if the block is known but for the values that have stand-ins.
	OfValues bool
}
