package translate

import (
	"fmt"

	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// Describe returns the schema of the recorded release nearest to providerVersion, or of the newest if that is "".
func Describe(providerVersion string) (*Schema, error) {
	v := newest(release.Versions())
	if providerVersion != "" {
		var err error
		if v, err = version.Parse(providerVersion); err != nil {
			return nil, err
		}
	}
	r := release.Load(v)
	d := describer{
		Schema:  &Schema{Provider: r.Version().String(), Resources: map[string]int{}, DataSources: map[string]int{}},
		indexes: map[*schema.Block]int{},
	}
	for _, name := range r.ResourceTypes() {
		d.Resources[name] = d.block(r.Resource(name))
	}
	for _, name := range r.DataSourceTypes() {
		d.DataSources[name] = d.block(r.DataSource(name))
	}
	return d.Schema, nil
}

type describer struct {
	*Schema
	indexes map[*schema.Block]int
}

func (d describer) block(block *schema.Block) int {
	if index, done := d.indexes[block]; done {
		return index
	}
	fields := []SchemaField{}
	for _, f := range block.Fields {
		if !f.IsBlock && !f.Required && !f.Optional || f.Name == "id" && f.Computed {
			continue
		}
		field := SchemaField{
			Name: f.Name, Type: typeName(f), Default: f.Default.Native(),
			Required: f.Required || f.MinItems > 0, Deprecated: f.Deprecated, ForcesReplacement: f.ForceNew,
		}
		if f.IsBlock {
			field.Block = new(d.block(f.Block))
		}
		fields = append(fields, field)
	}
	d.indexes[block], d.Blocks = len(d.Blocks), append(d.Blocks, fields)
	return d.indexes[block]
}

func typeName(field *schema.Field) string {
	names := [...]string{
		schema.String: "string", schema.Bool: "bool", schema.Number: "number", schema.Dynamic: "any",
		schema.List: "list", schema.Set: "set", schema.Map: "map", schema.Object: "object",
	}
	switch {
	case field.IsBlock:
		return "block"
	case field.IsCollection():
		return fmt.Sprintf("%s(%s)", names[field.Type], names[field.Elem])
	}
	return names[field.Type]
}
