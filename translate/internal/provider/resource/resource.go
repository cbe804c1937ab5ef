// Package resource is the contract between the simulation and the provider's
// resource types. It mirrors the calls that Terraform makes to a plugin.
//
// States are sparse. In a type that is built on the plugin SDK, a field that a
// state leaves out is its zero value, and a block with nothing set is an empty Map.
package resource

import (
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// Session is one configured provider: a cluster, and the settings of the provider block.
type Session struct {
	Client   kube.Client
	Settings *value.Value
	// StandIns recognises those that come back from the cluster.
	StandIns *value.StandIns
	// Source is the provider's address, as namespace/name. It is empty where no configuration has the instance.
	Source string
	// Files holds what a [FileReader] has asked for.
	Files []File
}

// ApplyInput is what Terraform asks the provider to apply.
type ApplyInput struct {
	Prior   *value.Value // nil on create
	Planned *value.Value
	Config  *value.Value // the only place that holds write-only attributes
	// Sent may be set on a create, to build the request only once. Apply may send the one that is there, or keep its own there.
	Sent *Request
}

// Managed is a resource type of one provider release. It keeps no state, and is
// safe for concurrent use.
type Managed interface {
	Schema() *schema.Block

	// Upgrade converts a state that an earlier release wrote.
	Upgrade(state *value.Value, from version.Version) (*value.Value, error)
	// Plan returns the planned state, and the paths that force replacement.
	Plan(s *Session, prior, config *value.Value) (planned *value.Value, replace []value.Path, err error)
	// Apply creates or updates the object. An error may come with a state, if
	// the object was written before the failure.
	Apply(s *Session, change ApplyInput) (*value.Value, error)
	// Read refreshes a state. It returns nil if the object is gone.
	Read(s *Session, state *value.Value) (*value.Value, error)
	Delete(s *Session, state *value.Value) error
	Import(s *Session, id string) (*value.Value, error)

	// Request returns the object that creating change.Planned sends, without
	// sending it. If links is not nil, it receives the source of each field.
	Request(s *Session, change ApplyInput, links *[]Link) (Request, error)
	// Target names the object that a state stands for.
	Target(state *value.Value) (ref kube.Ref, ok bool)
}

// Data is a data source of one provider release.
type Data interface {
	Schema() *schema.Block
	Read(s *Session, config *value.Value) (*value.Value, error)
}

// Request is the body of a resource's first write.
type Request struct {
	Object kube.Object
	// Partial is set if the resource changes some fields of an object that it does not create.
	Partial bool
}

// Link ties a field of a request to the attribute or block that it came from.
type Link struct {
	Field     value.Path // in the API object
	Attribute value.Path // in the planned state
	// Value is the planned node, which carries the source and the marks. It is
	// nil for a zero that the provider sends in place of an unset attribute.
	Value *value.Value
}

// Error is a failure of the provider itself. A server's refusal is passed on as
// it is, or wrapped with %w.
type Error struct {
	Summary, Detail string
	Attribute       value.Path // the cause, if there is a single one
	// Field is the cause in the API object, where Attribute is not known.
	Field string
}

func (e *Error) Error() string {
	if e.Detail == "" {
		return e.Summary
	}
	return e.Summary + ": " + e.Detail
}

// Crashed is the error for a crash. Its argument completes the sentence "The provider crashes when it".
func Crashed(when string, attribute ...value.Step) error {
	return &Error{Summary: "Plugin did not respond", Detail: "The provider crashes when it " + when + ".", Attribute: attribute}
}

// UnpredictedError says that the real outcome depends on something that the
// simulation does not have.
type UnpredictedError struct{ Reason string }

func (e *UnpredictedError) Error() string { return e.Reason }
