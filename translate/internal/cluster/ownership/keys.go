package ownership

import (
	"fmt"

	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/tfkube/tfkube/translate/internal/openapi"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// applied types the object of an apply, or says why a server cannot.
func (t *Type) applied(content map[string]any) (*typed.TypedValue, error) {
	parsed, err := t.parser.FromUnstructured(content)
	if err != nil {
		return nil, err
	}
	return parsed, checkKeys(content, t.shape)
}

// checkKeys refuses a list item that lacks one of several keys. Today's library
// allows that, but the servers on which a port's protocol has no default do not.
func checkKeys(node any, shape *openapi.Shape) (err error) {
	switch node := node.(type) {
	case map[string]any:
		for _, field := range shape.Fields {
			if err := checkKeys(node[field.Name], field.Shape); err != nil {
				return fmt.Errorf(".%s%w", field.Name, err)
			}
		}
	case []any:
		for i := 0; i < len(node) && !shape.Atomic && shape.Elem != nil && err == nil; i++ {
			item, _ := node[i].(map[string]any)
			for _, key := range shape.Keys {
				if item[key] == nil && shape.Elem.Child(value.Step{Key: key}).Default == nil {
					return fmt.Errorf(": element %d: associative list with keys has an element that omits key field %q (and doesn't have default value)", i, key)
				}
			}
			err = checkKeys(node[i], shape.Elem)
		}
	}
	return err
}
