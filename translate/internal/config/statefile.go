package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/value"
)

// stateFile is a state file, or what terraform show -json prints for a state or a plan.
type stateFile struct {
	Version   json.Number `json:"version"`
	Resources []struct {
		Module, Mode, Type, Name, Provider string
		Instances                          []struct {
			Key        any `json:"index_key"`
			Deposed    string
			Attributes map[string]any
			Sensitive  [][]struct{ Value any } `json:"sensitive_attributes"`
		}
	}

	FormatVersion string `json:"format_version"`
	Values        *shownValues
	PlannedValues *shownValues `json:"planned_values"`
	PriorState    struct {
		Values *shownValues
	} `json:"prior_state"`
	ResourceChanges []struct {
		Address string
		Change  struct {
			AfterUnknown any `json:"after_unknown"`
		}
	} `json:"resource_changes"`
	Configuration struct {
		Root shownSource `json:"root_module"`
	}
}

// shownSource is a module's configuration in a plan.
type shownSource struct {
	Resources []struct {
		Address     string
		Expressions any
		Provider    string `json:"provider_config_key"`
	}
	Calls map[string]struct{ Module shownSource } `json:"module_calls"`
}

// resourceSource is what a plan tells of a resource's block.
type resourceSource struct {
	provider string
	// referring is a mask of the attributes that are set by a reference.
	referring any
}

// index records each resource by its static address.
func (s shownSource) index(module string, sources map[string]resourceSource) {
	for _, r := range s.Resources {
		sources[within(module, r.Address)] = resourceSource{r.Provider, referenceMask(r.Expressions)}
	}
	for name, call := range s.Calls {
		call.Module.index(within(module, modulePrefix+name), sources)
	}
}

// referenceMask rewrites expressions in place.
func referenceMask(expressions any) any {
	switch node := expressions.(type) {
	case []any:
		for i, item := range node {
			node[i] = referenceMask(item)
		}
	case map[string]any:
		if _, constant := node["constant_value"]; constant || node["references"] != nil {
			return !constant
		}
		for name, member := range node {
			node[name] = referenceMask(member)
		}
	}
	return expressions
}

type shownValues struct {
	Root shownModule `json:"root_module"`
}

type shownModule struct {
	Address   string
	Resources []struct {
		Address, Mode, Type, Name string
		Provider                  string `json:"provider_name"`
		Key                       any    `json:"index"`
		Deposed                   string `json:"deposed_key"`
		Values                    map[string]any
		Sensitive                 any `json:"sensitive_values"`
	}
	Children []shownModule `json:"child_modules"`
}

// A record is a resource instance in a [stateFile].
type record struct {
	address  Address
	provider string // its "namespace/type"
	// configuration is as in [Instance.Provider].
	configuration string
	// attributes is converted on demand, since most of a state is never referred to.
	attributes func() *value.Value
}

// parseStateFile returns the records of a file. Of two with one address, the later is the newer.
func parseStateFile(src *source, limits Limits) ([]record, *hcl.Diagnostic) {
	if diags := src.checkAs(true, limits); diags.HasErrors() {
		// The file is not among the sources, so a range in it would lead nowhere.
		return nil, errorAt(hcl.Range{}, diags[0].Summary, "Cannot read %s. %s", src.name, diags[0].Detail)
	}
	var file stateFile
	decoder := json.NewDecoder(bytes.NewReader(src.data))
	decoder.UseNumber()
	switch err := decoder.Decode(&file); {
	case err != nil:
		return nil, invalidState(src, jsonProblem(src.data, err))
	case file.FormatVersion != "":
		return file.shown(), nil
	case file.Version == "4":
		return file.stored(), nil
	case file.Version != "":
		return nil, invalidState(src, "its format is not version 4, which Terraform has written since 0.12")
	}
	return nil, invalidState(src, `it has neither "version" nor "format_version"`)
}

func invalidState(src *source, problem string) *hcl.Diagnostic {
	return errorAt(hcl.Range{}, "Invalid state", "%s is not a state file or the output of terraform show -json: %s.", src.name, problem)
}

// jsonProblem words an error without quoting the file, which is full of secrets.
func jsonProblem(data []byte, err error) string {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if invalid, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("line %d is not valid JSON", line(invalid.Offset))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("the value on line %d has the wrong type", line(mismatch.Offset))
	}
	return "the JSON is empty or cut short"
}

func recordAddress(module, mode, typeName, name string, key any) Address {
	address := Address{Module: module, Type: typeName, Name: name}
	if mode == Data.String() {
		address.Mode = Data
	}
	switch key := key.(type) {
	case string:
		address.Key = key
	case json.Number:
		address.Key = int(value.Number(key.String()).Int())
	}
	return address
}

func (f *stateFile) stored() (records []record) {
	for _, r := range f.Resources {
		_, provider, _ := strings.Cut(r.Provider, `"`)
		provider, alias, _ := strings.Cut(provider, `"]`)
		for _, inst := range r.Instances {
			if inst.Deposed != "" {
				continue
			}
			records = append(records, record{recordAddress(r.Module, r.Mode, r.Type, r.Name, inst.Key), canonicalSource(provider), kubernetes + alias, func() *value.Value {
				tree := value.FromNative(inst.Attributes).MapItems(withoutType)
				for _, steps := range inst.Sensitive {
					var path value.Path
					for _, step := range steps {
						key := value.FromNative(step.Value)
						if key = cmp.Or(key.Get("value"), key); key.Kind() == value.KindNumber {
							path = path.Index(int(key.Int()))
						} else {
							path = path.Key(key.Text())
						}
					}
					if node := tree.At(path); node != nil {
						tree = tree.WithAt(path, node.Mark(value.Sensitive))
					}
				}
				return tree
			}})
		}
	}
	return records
}

// withoutType unwraps a dynamic attribute, which a state file keeps together with its type.
func withoutType(_ value.Step, v *value.Value) *value.Value {
	ty := v.Get("type")
	isType := slices.Contains([]string{"string", "number", "bool"}, ty.Text()) ||
		slices.Contains([]string{"object", "tuple", "list", "set", "map"}, ty.First().Text())
	if isType && v.Len() == 2 && v.Get("value") != nil {
		return v.Get("value")
	}
	return v
}

func (f *stateFile) shown() (records []record) {
	unknown := map[string]any{}
	for _, change := range f.ResourceChanges {
		unknown[change.Address] = change.Change.AfterUnknown
	}
	sources := map[string]resourceSource{}
	f.Configuration.Root.index("", sources)
	var gather func(m shownModule, dataOnly bool)
	gather = func(m shownModule, dataOnly bool) {
		for _, r := range m.Resources {
			address := recordAddress(m.Address, r.Mode, r.Type, r.Name, r.Key)
			if r.Deposed != "" || dataOnly && address.Mode != Data {
				continue
			}
			source := sources[address.Static()]
			records = append(records, record{address, canonicalSource(r.Provider), cmp.Or(source.provider, kubernetes), func() *value.Value {
				return plannedTree(r.Values, unknown[r.Address], source.referring, r.Sensitive)
			}})
		}
		for _, child := range m.Children {
			gather(child, dataOnly)
		}
	}
	// A plan has the data sources that it has read only in its prior state.
	if prior := f.PriorState.Values; prior != nil {
		gather(prior.Root, true)
	}
	if values := cmp.Or(f.PlannedValues, f.Values); values != nil {
		gather(values.Root, false)
	}
	return records
}

// plannedTree joins a resource's values with the masks that describe them. An
// unknown is marked as defaulted, unless the configuration sets it.
func plannedTree(values map[string]any, unknown, referring, sensitive any) *value.Value {
	standIn := value.StandIn("known after apply")
	tree := overlay(value.FromNative(values), unknown, func(*value.Value) *value.Value { return standIn.Mark(value.Defaulted) })
	tree = overlay(tree, referring, func(v *value.Value) *value.Value {
		if v.IsUnknown() {
			return standIn
		}
		return v
	})
	return overlay(tree, sensitive, func(v *value.Value) *value.Value { return v.Mark(value.Sensitive) })
}

// overlay applies f wherever mask, a tree of the same shape as v, holds true.
func overlay(v *value.Value, mask any, f func(*value.Value) *value.Value) *value.Value {
	switch mask := mask.(type) {
	case bool:
		if mask {
			return f(v)
		}
	case []any:
		return v.MapItems(func(step value.Step, item *value.Value) *value.Value {
			if !step.IsIndex || step.Index >= len(mask) {
				return item
			}
			return overlay(item, mask[step.Index], f)
		})
	case map[string]any:
		if v.Kind() != value.KindMap {
			return v
		}
		members := make([]value.Member, 0, v.Len())
		for key, member := range v.Members() {
			members = append(members, value.Member{Key: key, Value: overlay(member, mask[key], f)})
		}
		for key, inner := range mask {
			if v.Get(key) == nil {
				members = append(members, value.Member{Key: key, Value: overlay(nil, inner, f)})
			}
		}
		return value.Map(members...)
	}
	return v
}
