package translate

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/tfkube/tfkube/translate/internal/view"
)

// Object is an API object, with sensitive values hidden unless
// Options.ShowSensitive is set. It is safe for concurrent use.
type Object struct {
	APIVersion, Kind string
	Namespace, Name  string

	view *view.Object
}

// Placeholders lists the fields that hold no real value, because it is hidden,
// unknown, or made up by a cluster.
func (o *Object) Placeholders() []string { return o.view.Placeholders() }

// Unstructured returns a new copy of the object as it is printed. If there are
// placeholders, the top-level field tfkubePlaceholders lists them, so that
// kubectl refuses the object.
func (o *Object) Unstructured() map[string]any { return o.view.Unstructured() }

// Typed returns a new copy of the object as its k8s.io/api struct, or as an
// *unstructured.Unstructured for a custom resource. Hidden and unknown fields are left out.
func (o *Object) Typed() (runtime.Object, error) { return o.view.Typed() }

// MarshalJSON encodes [Object.Unstructured].
func (o *Object) MarshalJSON() ([]byte, error) { return json.Marshal(o.Unstructured()) }
