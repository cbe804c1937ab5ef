package plan_test

import (
	"errors"
	"strconv"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/value/valuetest"
)

func TestSDKPlansNothing(t *testing.T) {
	for _, tt := range []struct{ name, prior, config string }{
		{"explicit zeros", `{"mount":[{}]}`, `{"text":"","args":[],"labels":{},"mount":[{"tty":false}]}`},
		{"default", `{"port":[{"protocol":"TCP"}]}`, `{"port":[{}]}`},
		{"computed scalar removed", `{"port":[{"protocol":"TCP","target":"80"}]}`, `{"port":[{}]}`},
		{"computed scalar emptied", `{"port":[{"protocol":"TCP","target":"80"}]}`, `{"port":[{"target":""}]}`},
		{"computed block removed", `{"container":[{"resources":[{"limits":{"cpu":"1"}}]}]}`, `{"container":[{}]}`},
		{"member of a computed map emptied", `{"secret":[{"data":{"k":"v"}}]}`, `{"secret":[{"data":{"k":""}}]}`},
		{"null member", `{"labels":{"a":"1"}}`, `{"labels":{"a":"1","b":null}}`},
		{"set reordered", `{"modes":["a","b"]}`, `{"modes":["b","a","b"]}`},
		{"set of blocks reordered", `{"subset":[{"ip":"1","protocol":"TCP"},{"ip":"2","protocol":"TCP"}]}`, `{"subset":[{"ip":"2","zone":""},{"ip":"1"}]}`},
		{"element without keys added", `{"group":[{"member":[{"ip":"1"}]}]}`, `{"group":[{"member":[{"ip":"1"}]},{}]}`},
		{"lone element emptied", `{"group":[{"member":[{"ip":"1"}]}]}`, `{"group":[{}]}`},
		{"equal quantities", `{"container":[{"size":"1Gi","resources":[{"limits":{"cpu":"1"}}]}]}`, `{"container":[{"size":"1024Mi","resources":[{"limits":{"cpu":"1000m"}}]}]}`},
		{"write-only value", `{}`, `{"data_wo":{"k":"v"}}`},
		{"data under a revision", `{"data_wo_revision":1,"secret":[{"data":{"k":"v"}}]}`, `{"data_wo_revision":1,"secret":[{"data":{"k":"w"}}]}`},
		{"timeouts alone", `{}`, `{"timeouts":{"create":"1m"}}`},
		{"stand-ins in the configuration", `{"name":"a","args":["a"],"volume":[{}]}`, `{"name":"$x","args":["$x"],"labels":{"k":"$x"},"volume":"$x"}`},
		{"stand-ins in the state", `{"name":"$x","labels":{"k":"$x"},"volume":"$x"}`, `{"name":"a","labels":{"k":"v"},"volume":[{}]}`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			prior := valuetest.Parse(t, tt.prior)
			planned, replace, err := plan.SDK(widget, prior, valuetest.Parse(t, tt.config), nil)
			if planned != prior || replace != nil || err != nil {
				t.Errorf("got %s, %v, %v; want the prior state itself", valuetest.Spell(planned), replace, err)
			}
		})
	}
}

func TestSDKPlansChange(t *testing.T) {
	for _, tt := range []struct{ name, prior, config, planned, replace string }{
		{
			name: "create", config: `{"name":"a","port":[{"target":""}],"container":[{}],"data_wo":{"k":"v"}}`,
			planned: `{"container":[{"resources":"?"}],"id":"?","name":"a","port":[{"protocol":"TCP","target":"?"}]}`,
		},
		{
			name:  "set of blocks in Terraform's order",
			prior: `{"group":[{"member":[{"ip":"1"},{"ip":"2"}]}]}`, config: `{"text":"a","group":[{"member":[{"ip":"2"},{"ip":"1"}]}]}`,
			planned: `{"group":[{"member":[{"ip":"1"},{"ip":"2"}]}],"text":"a"}`,
		},
		{name: "computed list left empty", config: `{"network":[{"ips":[]}]}`, planned: `{"id":"?","network":[{"ips":[]}]}`},
		{
			name:  "null sorts last in the element that stays",
			prior: `{"subset":[{"protocol":"TCP"}]}`, config: `{"subset":[{},{"ip":"1"}]}`,
			planned: `{"subset":[{"ip":"1","protocol":"TCP"},{"ip":null,"protocol":"TCP","zone":null}]}`,
		},
		{name: "scalar removed", prior: `{"id":"1","text":"a"}`, config: `{}`, planned: `{"id":"1"}`},
		{name: "flagged scalar", prior: `{"name":"a"}`, config: `{"name":"b"}`, planned: `{"name":"b"}`, replace: "name"},
		{name: "flagged unknown", prior: `{"name":"a"}`, config: `{"name":"?"}`, planned: `{"name":"?"}`, replace: "name"},
		{name: "list reordered", prior: `{"args":["a","b"]}`, config: `{"args":["b","a"]}`, planned: `{"args":["b","a"]}`, replace: "args"},
		{name: "empty member added", prior: `{}`, config: `{"selector":{"a":""}}`, planned: `{"selector":{"a":""}}`, replace: "selector"},
		{name: "empty member renamed", prior: `{"selector":{"a":""}}`, config: `{"selector":{"b":""}}`, planned: `{"selector":{"b":""}}`},
		{name: "one unknown member", prior: `{}`, config: `{"labels":{"a":"1","b":"?"},"modes":["?"]}`, planned: `{"labels":"?","modes":"?"}`},
		{name: "zero to default", prior: `{"port":[{}]}`, config: `{"port":[{}]}`, planned: `{"port":[{"protocol":"TCP"}]}`},
		{
			name:  "computed values follow the position",
			prior: `{"port":[{"number":80,"protocol":"TCP","target":"80"}]}`, config: `{"port":[{"number":443},{"number":80}]}`,
			planned: `{"port":[{"number":443,"protocol":"TCP","target":"80"},{"number":80,"protocol":"TCP"}]}`,
		},
		{
			name: "computed collections in a new block", prior: `{}`, config: `{"container":[{},{"resources":[{"limits":{}}]}]}`,
			planned: `{"container":[{"resources":"?"},{"resources":[{"limits":"?"}]}]}`,
		},
		{
			name: "computed map cleared", prior: `{"secret":[{"data":{"k":"v"}}]}`, config: `{"secret":[{"data":{}}]}`,
			planned: `{"secret":[{"data":{}}]}`,
		},
		{
			name:    "equal quantity beside a change",
			prior:   `{"container":[{"resources":[{"limits":{"cpu":"1","memory":"1Gi"}}]}]}`,
			config:  `{"container":[{"resources":[{"limits":{"cpu":"1000m","memory":"2Gi"}}]}]}`,
			planned: `{"container":[{"resources":[{"limits":{"cpu":"1","memory":"2Gi"}}]}]}`,
		},
		{
			name: "quantity too large to compare", prior: `{"container":[{"size":"1"}]}`, config: `{"container":[{"size":"1e999999999"}]}`,
			planned: `{"container":[{"size":"1e999999999"}]}`,
		},
		{
			name:  "removed revision still suppresses",
			prior: `{"data_wo_revision":1,"secret":[{"data":{"k":"v"}}]}`, config: `{"secret":[{"data":{"k":"w"}}]}`,
			planned: `{"secret":[{"data":{"k":"v"}}]}`,
		},
		{name: "flagged block added", prior: `{}`, config: `{"volume":[{}]}`, planned: `{"volume":[{}]}`, replace: "volume"},
		{name: "flagged block edited", prior: `{"volume":[{}]}`, config: `{"volume":[{"label":"a"}]}`, planned: `{"volume":[{"label":"a"}]}`},
		{name: "unknown blocks", prior: `{"volume":[{}]}`, config: `{"volume":"?"}`, planned: `{"volume":"?"}`, replace: "volume"},
		{
			name: "false counts in a new block", prior: `{}`, config: `{"mount":[{"mode":"","tty":false}]}`,
			planned: `{"mount":[{"mode":"","tty":false}]}`, replace: "mount[0].tty",
		},
		{name: "flagged leaf in a removed block", prior: `{"mount":[{"mode":"ro"}]}`, config: `{}`, planned: `{}`, replace: "mount[0].mode"},
		{name: "plain block removed", prior: `{"mount":[{"path":"/"}]}`, config: `{}`, planned: `{}`},
		{
			name: "set element edited", prior: `{"subset":[{"ip":"1","protocol":"TCP"}]}`, config: `{"subset":[{"ip":"2"}]}`,
			planned: `{"subset":[{"ip":"2","protocol":"TCP"}]}`,
		},
		{name: "flagged leaf in a set", prior: `{"subset":[{"zone":"a"}]}`, config: `{}`, planned: `{}`, replace: "subset"},
		{
			name: "timeouts with another change", prior: `{}`, config: `{"text":"a","timeouts":{"create":"1m"}}`,
			planned: `{"text":"a","timeouts":{"create":"1m"}}`,
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			planned, replace, err := plan.SDK(widget, valuetest.Parse(t, tt.prior), valuetest.Parse(t, tt.config), nil)
			if err != nil {
				t.Fatal(err)
			}
			if got := valuetest.Spell(planned); got != tt.planned {
				t.Errorf("planned %s, want %s", got, tt.planned)
			}
			if got := spellPaths(replace); got != tt.replace {
				t.Errorf("replace %q, want %q", got, tt.replace)
			}
		})
	}
}

func TestSDKWithIdentityPlansTimeoutsAlone(t *testing.T) {
	config := valuetest.Parse(t, `{"timeouts":{"create":"1m"}}`)
	planned, _, err := plan.SDKWithIdentity(widget, value.Map(), config, nil)
	if err != nil || !value.Equal(planned, config) {
		t.Errorf("planned %s, %v", valuetest.Spell(planned), err)
	}
}

func TestSDKRefusesNullItem(t *testing.T) {
	_, _, err := plan.SDK(widget, value.Map(), valuetest.Parse(t, `{"args":["a",null]}`), nil)
	var refusal *resource.Error
	if !errors.As(err, &refusal) || refusal.Attribute.String() != "args" {
		t.Errorf("got %v, want an error at args", err)
	}
}

func TestSDKKeepsProvenance(t *testing.T) {
	header := &hcl.Range{Filename: "main.tf"}
	number := value.Int(80).Mark(value.Sensitive)
	config := value.Map().With("port", value.List(value.Map().With("number", number).From(header)))
	planned, _, err := plan.SDK(widget, nil, config, nil)
	if err != nil {
		t.Fatal(err)
	}
	port := planned.Get("port").First()
	if port.Source() != header || port.Get("number") != number || !port.Get("protocol").Is(value.Defaulted) {
		t.Errorf("%s lost a source, a node or the mark of a default", valuetest.Spell(planned))
	}
}

func TestSDKCustomize(t *testing.T) {
	prior, config := valuetest.Parse(t, `{"name":"a"}`), valuetest.Parse(t, `{"name":"b","text":"c"}`)
	_, replace, _ := plan.SDK(widget, prior, config, func(_, _ *value.Value) ([]value.Path, error) {
		return []value.Path{value.PathOf("text"), value.PathOf("name")}, nil
	})
	if got := spellPaths(replace); got != "name text" {
		t.Errorf("replace %q", got)
	}

	refusal := errors.New("refused")
	_, _, err := plan.SDK(widget, prior, prior, func(_, _ *value.Value) ([]value.Path, error) { return nil, refusal })
	if !errors.Is(err, refusal) {
		t.Errorf("got %v from an empty plan, want the refusal", err)
	}
}

// applied returns a configuration with n ports, and the state that it leaves.
func applied(t testing.TB, n int) (prior, config *value.Value) {
	config = valuetest.Parse(t, `{"name":"a","args":["a"],"modes":["a","b"],"labels":{"a":"1"},"container":[{"image":"a"}]}`)
	prior = valuetest.Parse(t, valuetest.Spell(config))
	var configured, stored []*value.Value
	for i := range n {
		configured = append(configured, valuetest.Parse(t, `{"number":`+strconv.Itoa(i)+`}`))
		stored = append(stored, valuetest.Parse(t, `{"number":`+strconv.Itoa(i)+`,"protocol":"TCP","target":"a"}`))
	}
	return prior.With("port", value.List(stored...)), config.With("port", value.List(configured...))
}

func TestEmptyPlanDoesNotAllocate(t *testing.T) {
	prior, config := applied(t, 10)
	if allocations := testing.AllocsPerRun(10, func() { _, _ = plan.Resource(widget, prior, config, plan.Lifecycle{}, planWidget) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkResource(b *testing.B) {
	for _, n := range []int{10, 2000} {
		prior, config := applied(b, n)
		for name, config := range map[string]*value.Value{"no-op": config, "update": config.With("text", value.String("a"))} {
			b.Run(name+"/"+strconv.Itoa(n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					_, _ = plan.Resource(widget, prior, config, plan.Lifecycle{}, planWidget)
				}
			})
		}
	}
}
