package store

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/tfkube/tfkube/translate/internal/cluster/ownership"
	"github.com/tfkube/tfkube/translate/internal/cluster/standin"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

// Stage is a part of the server that writes to an object.
type Stage uint8

// The stages, in the order in which a write meets them.
const (
	Request Stage = iota
	Defaulting
	Admission
	Controller
)

func (s Stage) String() string {
	return [...]string{"request", "defaulting", "admission", "controller"}[s]
}

// Step is an object as one actor left it.
type Step struct {
	Stage Stage
	// Outside is set if the actor is a platform's writer, and no part of Kubernetes itself.
	Outside bool
	// Actor is the field manager, the admission plugin or the controller.
	Actor string
	// Operation is how a request wrote. It is empty at the other stages.
	Operation metav1.ManagedFieldsOperationType
	// Manager comes to own what a controller changes. It is nil at the other stages.
	Manager *ownership.Manager
	Object  kube.Object
}

// Note is something that a user should know about a prediction.
type Note struct {
	// Ref is the object whose write gave rise to the note.
	Ref             kube.Ref
	Summary, Detail string
	// Incomplete says that the prediction for Ref cannot be relied on.
	Incomplete bool
	// Assumption says that the note is no warning. Its Summary is what is taken to be true, in one short sentence.
	Assumption bool
}

// Source is how an object came to be in the cluster.
type Source uint8

const (
	// Written objects were created by a client or by the cluster itself.
	Written Source = iota
	// Given objects were described as existing already.
	Given
	// Assumed objects were named by another, and are taken to exist.
	Assumed
)

// Owners is who owns an object's fields, as of one point in its history.
type Owners struct {
	Ledger ownership.Ledger
	// Steps is how many of the object's steps the ledger has seen.
	Steps int
}

// Entry is one object.
type Entry struct {
	Key    Key
	Steps  []Step
	Source Source
	// Described is set if a given object was written by hand, and not exported.
	Described bool
	Owners    Owners
	// StandInFields lists the fields that held stand-ins in the last request.
	StandInFields standin.Fields
	// Pods is set once a controller has run a workload. Tell [Store.Touch] of each change.
	Pods *Pods
	// Notes last as long as the entry does. Change them with [Store.SetNotes].
	Notes []Note

	tags   []*tagged
	shape  *admissionShape
	shaped kube.Object // the snapshot that shape was read from
}

// Object returns the object as it is stored now.
func (e *Entry) Object() kube.Object { return e.Steps[len(e.Steps)-1].Object }
