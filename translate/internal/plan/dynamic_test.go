package plan_test

import (
	"testing"

	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/value/valuetest"
)

func TestTypeOfDynamicValueIsPlanned(t *testing.T) {
	prior := valuetest.Parse(t, `{"manifest":{"data":{"a":"1"}}}`)
	data := value.PathOf("manifest", "data")
	asConfigured := func(_, config *value.Value) (*value.Value, []value.Path, error) { return config, nil, nil }
	for name, tt := range map[string]struct {
		config *value.Value
		want   plan.Action
	}{
		"same":          {valuetest.Parse(t, `{"manifest":{"data":{"a":"1"}}}`), plan.NoOp},
		"stand-in":      {valuetest.Parse(t, `{"manifest":{"data":"$x"}}`), plan.NoOp},
		"null member":   {prior.WithAt(data.Key("b"), value.Null()), plan.Update},
		"object to map": {prior.WithAt(data, prior.At(data).Mark(value.Uniform)), plan.Update},
	} {
		if change, err := plan.Resource(widget, prior, tt.config, plan.Lifecycle{}, asConfigured); change.Action != tt.want || err != nil {
			t.Errorf("%s: got %v, %v; want %v", name, change.Action.Names(), err, tt.want.Names())
		}
	}
}
