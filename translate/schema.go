package translate

// Schema is the outcome of [Describe]: what may be written for one provider
// release. Types and nested blocks refer to their bodies by index in Blocks.
type Schema struct {
	Provider    string          `json:"provider"`
	Resources   map[string]int  `json:"resources"`
	DataSources map[string]int  `json:"data_sources"`
	Blocks      [][]SchemaField `json:"blocks"`
}

// SchemaField is an attribute or a nested block that can be set.
type SchemaField struct {
	Name string `json:"name"`
	// Type is "block", or an attribute's type as Terraform spells it, such as "map(string)".
	Type string `json:"type"`
	// Block is the body of a nested block.
	Block      *int `json:"block,omitempty"`
	Required   bool `json:"required,omitempty"`
	Deprecated bool `json:"deprecated,omitempty"`
	// ForcesReplacement is set if a change replaces the object.
	ForcesReplacement bool `json:"forces_replacement,omitempty"`
	Default           any  `json:"default,omitempty"`
}
