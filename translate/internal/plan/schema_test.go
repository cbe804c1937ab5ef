package plan_test

import (
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// widget has a field for each combination of flags that is planned differently.
var widget = block(
	&schema.Field{Name: "id", Type: schema.String, Optional: true, Computed: true},
	&schema.Field{Name: "text", Type: schema.String, Optional: true},
	&schema.Field{Name: "name", Type: schema.String, Optional: true, ForceNew: true},
	&schema.Field{Name: "args", Type: schema.List, Elem: schema.String, Optional: true, ForceNew: true},
	&schema.Field{Name: "modes", Type: schema.Set, Elem: schema.String, Optional: true},
	&schema.Field{Name: "labels", Type: schema.Map, Elem: schema.String, Optional: true},
	&schema.Field{Name: "selector", Type: schema.Map, Elem: schema.String, Optional: true, ForceNew: true},
	&schema.Field{Name: "data_wo", Type: schema.Map, Elem: schema.String, Optional: true, WriteOnly: true},
	&schema.Field{Name: "data_wo_revision", Type: schema.Number, Optional: true},
	&schema.Field{Name: "manifest", Type: schema.Dynamic, Optional: true},
	&schema.Field{Name: "timeouts", Type: schema.Object, IsBlock: true, Optional: true, Block: block(
		&schema.Field{Name: "create", Type: schema.String, Optional: true},
	)},
	blocks("secret", schema.List,
		&schema.Field{Name: "data", Type: schema.Map, Elem: schema.String, Optional: true, Computed: true, Suppress: schema.WriteOnlyRevision},
	),
	blocks("port", schema.List,
		&schema.Field{Name: "number", Type: schema.Number, Optional: true},
		&schema.Field{Name: "protocol", Type: schema.String, Optional: true, Default: value.String("TCP")},
		&schema.Field{Name: "target", Type: schema.String, Optional: true, Computed: true},
	),
	blocks("mount", schema.List,
		&schema.Field{Name: "path", Type: schema.String, Optional: true},
		&schema.Field{Name: "mode", Type: schema.String, Optional: true, ForceNew: true},
		&schema.Field{Name: "tty", Type: schema.Bool, Optional: true, ForceNew: true},
	),
	blocks("container", schema.List,
		&schema.Field{Name: "image", Type: schema.String, Optional: true},
		&schema.Field{Name: "size", Type: schema.String, Optional: true, Suppress: schema.EqualQuantities},
		with(blocks("resources", schema.List,
			&schema.Field{Name: "limits", Type: schema.Map, Elem: schema.String, Optional: true, Computed: true, Suppress: schema.EqualQuantities},
		), func(f *schema.Field) { f.Computed = true }),
	),
	with(blocks("volume", schema.List,
		&schema.Field{Name: "label", Type: schema.String, Optional: true},
	), func(f *schema.Field) { f.ForceNew = true }),
	blocks("network", schema.List, &schema.Field{Name: "ips", Type: schema.List, Elem: schema.String, Optional: true, Computed: true}),
	blocks("group", schema.Set, blocks("member", schema.Set, &schema.Field{Name: "ip", Type: schema.String, Optional: true})),
	blocks("subset", schema.Set,
		&schema.Field{Name: "ip", Type: schema.String, Optional: true},
		&schema.Field{Name: "protocol", Type: schema.String, Optional: true, Default: value.String("TCP")},
		&schema.Field{Name: "zone", Type: schema.String, Optional: true, ForceNew: true},
	),
)

func block(fields ...*schema.Field) *schema.Block {
	slices.SortFunc(fields, func(a, b *schema.Field) int { return strings.Compare(a.Name, b.Name) })
	return &schema.Block{Fields: fields}
}

func blocks(name string, t schema.Type, fields ...*schema.Field) *schema.Field {
	return &schema.Field{Name: name, Type: t, Elem: schema.Object, IsBlock: true, Optional: true, Block: block(fields...)}
}

func with(f *schema.Field, edit func(*schema.Field)) *schema.Field {
	edit(f)
	return f
}

func spellPaths(paths []value.Path) string {
	texts := make([]string, len(paths))
	for i, path := range paths {
		texts[i] = path.String()
	}
	return strings.Join(texts, " ")
}
