package plan_test

import (
	"strings"
	"testing"

	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/value/valuetest"
)

func planWidget(prior, config *value.Value) (*value.Value, []value.Path, error) {
	return plan.SDK(widget, prior, config, nil)
}

func ignoring(steps ...any) plan.Lifecycle {
	return plan.Lifecycle{IgnoreChanges: []value.Path{value.PathOf(steps...)}}
}

func TestResource(t *testing.T) {
	for _, tt := range []struct {
		name, prior, config    string
		life                   plan.Lifecycle
		action, after, replace string
	}{
		{name: "create", config: `{}`, life: plan.Lifecycle{IgnoreAll: true}, action: "create", after: `{"id":"?"}`},
		{name: "delete", prior: `{"id":"1"}`, action: "delete", after: `null`},
		{name: "update", prior: `{"id":"1"}`, config: `{"text":"a"}`, action: "update", after: `{"id":"1","text":"a"}`},
		{
			name: "replacement starts from nothing", prior: `{"id":"1","name":"a","text":"a"}`, config: `{"name":"b","text":"b"}`,
			life: ignoring("text"), action: "delete,create", after: `{"id":"?","name":"b","text":"b"}`, replace: "name",
		},
		{
			name: "triggered", prior: `{"id":"1"}`, config: `{}`, life: plan.Lifecycle{ForceReplace: true, CreateBeforeDestroy: true},
			action: "create,delete", after: `{"id":"?"}`,
		},
		{
			name: "removed block replaces", prior: `{"mount":[{"tty":true}]}`, config: `{}`,
			action: "delete,create", after: `{"id":"?"}`, replace: "mount[0].tty",
		},
		{name: "ignore all", prior: `{"name":"a"}`, config: `{"name":"b"}`, life: plan.Lifecycle{IgnoreAll: true}, action: "no-op", after: `{"name":"a"}`},
		{name: "ignore an unknown", prior: `{"name":"a"}`, config: `{"name":"?"}`, life: ignoring("name"), action: "no-op", after: `{"name":"a"}`},
		{
			name: "ignore a key that only the state has", prior: `{"labels":{"a":"1"}}`, config: `{}`,
			life: ignoring("labels", "a"), action: "no-op", after: `{"labels":{"a":"1"}}`,
		},
		{
			name: "ignore one new key of two", prior: `{}`, config: `{"labels":{"a":"1","b":"2"}}`,
			life: ignoring("labels", "a"), action: "update", after: `{"labels":{"b":"2"}}`,
		},
		{
			name: "a key of an unknown map is not ignored", prior: `{"labels":{"a":"1"}}`, config: `{"labels":"?"}`,
			life: ignoring("labels", "a"), action: "update", after: `{"labels":"?"}`,
		},
		{
			name: "ignore a default", prior: `{"port":[{}]}`, config: `{"port":[{"number":0}]}`,
			life: ignoring("port", 0, "protocol"), action: "no-op", after: `{"port":[{}]}`,
		},
		{name: "ignore blocks", prior: `{"volume":[{}]}`, config: `{}`, life: ignoring("volume"), action: "no-op", after: `{"volume":[{}]}`},
		{
			name: "a path through a new block is not ignored", prior: `{}`, config: `{"mount":[{"path":"/"}]}`,
			life: ignoring("mount", 0, "path"), action: "update", after: `{"mount":[{"path":"/"}]}`,
		},
		{
			name: "a path through a removed block is not ignored", prior: `{"mount":[{"path":"/"}]}`, config: `{}`,
			life: ignoring("mount", 0, "path"), action: "update", after: `{}`,
		},
		{
			name: "a stand-in keeps the prior value", prior: `{"name":"a","labels":{"k":"v"}}`, config: `{"name":"$x","labels":{"k":"$x"},"text":"b"}`,
			action: "update", after: `{"labels":{"k":"v"},"name":"a","text":"b"}`,
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			change, err := plan.Resource(widget, valuetest.Parse(t, tt.prior), valuetest.Parse(t, tt.config), tt.life, planWidget)
			if err != nil {
				t.Fatal(err)
			}
			got := [...]string{strings.Join(change.Action.Names(), ","), valuetest.Spell(change.After), spellPaths(change.Replace)}
			if want := [...]string{tt.action, tt.after, tt.replace}; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestResourceDropsUnchangedReplacePaths(t *testing.T) {
	prior, config := valuetest.Parse(t, `{"name":"a"}`), valuetest.Parse(t, `{"name":"a","text":"b"}`)
	change, err := plan.Resource(widget, prior, config, plan.Lifecycle{}, func(_, config *value.Value) (*value.Value, []value.Path, error) {
		return config, []value.Path{value.PathOf("name"), value.PathOf("mount", 0, "tty")}, nil
	})
	if err != nil || change.Action != plan.Update || change.Replace != nil {
		t.Errorf("got %v, %v, %v; want an update", change.Action.Names(), change.Replace, err)
	}
}

func TestResourceUpdatesForSensitivity(t *testing.T) {
	for _, tt := range []struct {
		name, applied, config string
		life                  plan.Lifecycle
		concealed, revealed   string
	}{
		{name: "same marks", applied: `{"text":"!a"}`, config: `{"text":"!a"}`},
		{name: "marked", applied: `{"labels":{"k":"v"}}`, config: `{"labels":{"k":"!v"}}`, concealed: "labels.k"},
		{name: "unmarked", applied: `{"text":"!a"}`, config: `{"text":"a"}`, revealed: "text"},
		{name: "in a set", applied: `{"modes":["a","b"]}`, config: `{"modes":["b","!a"]}`, concealed: "modes"},
		{name: "moved within a set", applied: `{"modes":["!a","b"]}`, config: `{"modes":["b","!a"]}`},
		{name: "ignored", applied: `{"text":"a"}`, config: `{"text":"!a"}`, life: ignoring("text")},
	} {
		t.Run(tt.name, func(t *testing.T) {
			tt.life.Applied = valuetest.Parse(t, tt.applied)
			change, err := plan.Resource(widget, tt.life.Applied, valuetest.Parse(t, tt.config), tt.life, planWidget)
			concealed, revealed := spellPaths(change.Concealed), spellPaths(change.Revealed)
			if err != nil || concealed != tt.concealed || revealed != tt.revealed || (change.Action == plan.Update) != (concealed+revealed != "") {
				t.Errorf("got %v, concealed %q, revealed %q, %v", change.Action.Names(), concealed, revealed, err)
			}
		})
	}
}

func TestFramework(t *testing.T) {
	policy := block(
		&schema.Field{Name: "mode", Type: schema.String, Optional: true, Computed: true, Default: value.String("Fail")},
		&schema.Field{Name: "note", Type: schema.String, Optional: true},
		&schema.Field{Name: "metadata", Type: schema.Object, Optional: true, Block: block(
			&schema.Field{Name: "name", Type: schema.String, Optional: true, ForceNew: true},
			&schema.Field{Name: "uid", Type: schema.String, Computed: true},
		)},
	)
	const state = `{"metadata":{"name":"a","uid":"1"},"mode":"Fail"}`
	for _, tt := range []struct{ name, prior, config, planned, replace string }{
		{"create", ``, `{"metadata":{"name":"a"}}`, `{"metadata":{"name":"a","uid":"?"},"mode":"Fail"}`, ""},
		{"no change", state, `{"metadata":{"name":"a"}}`, state, ""},
		{"zero is not null", state, `{"metadata":{"name":"a"},"note":""}`, `{"metadata":{"name":"a","uid":"?"},"mode":"Fail","note":""}`, ""},
		{"replace", state, `{"metadata":{"name":"b"}}`, `{"metadata":{"name":"b","uid":"?"},"mode":"Fail"}`, "metadata.name"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			planned, replace := plan.Framework(policy, valuetest.Parse(t, tt.prior), valuetest.Parse(t, tt.config))
			if valuetest.Spell(planned) != tt.planned || spellPaths(replace) != tt.replace {
				t.Errorf("got %s, %v; want %s, [%s]", valuetest.Spell(planned), replace, tt.planned, tt.replace)
			}
		})
	}
}

func TestDifferences(t *testing.T) {
	for _, tt := range []struct{ name, before, after, want string }{
		{"zeros", `{"mount":[{}]}`, `{"text":"","labels":{},"mount":[{"tty":false}]}`, ""},
		{"stand-ins", `{"text":"a","port":"$x"}`, `{"text":"$x","port":[{}]}`, ""},
		{"leaves", `{"text":"a","args":["a"]}`, `{"args":["b"],"name":"?"}`, "args name text"},
		{"map keys", `{"labels":{"a":"1","b":"1"}}`, `{"labels":{"b":"1","c":""}}`, "labels.a labels.c"},
		{"outermost block", `{"container":[{}]}`, `{"container":[{"image":"a"},{"resources":[{}]}]}`, "container[0].image container[1]"},
		{"sets", `{"modes":["a","b"],"subset":[{"ip":"1"}]}`, `{"modes":["b","a"],"subset":[{"ip":"2"}]}`, "subset"},
		{"dynamic", `{"manifest":{"a":[1,{"b":0}],"c":null}}`, `{"manifest":{"a":[1,{}],"d":""}}`, "manifest.a[1].b manifest.d"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := spellPaths(plan.Differences(widget, valuetest.Parse(t, tt.before), valuetest.Parse(t, tt.after))); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}
