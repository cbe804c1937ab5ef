package funcs

import (
	"cmp"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"sigs.k8s.io/yaml"
)

func kubernetesFunctions() map[string]builtin {
	return map[string]builtin{
		"provider::kubernetes::manifest_decode":       {params: stringParams("manifest"), cost: manifestCost, known: decodeManifest},
		"provider::kubernetes::manifest_decode_multi": {params: stringParams("manifest"), cost: manifestCost, known: decodeManifests},
		"provider::kubernetes::manifest_encode":       {params: []param{anyParam("manifest")}, result: cty.String, cost: hclCost, known: encodeManifests},
	}
}

// manifestCost allows for the text going through JSON as well.
func manifestCost(c *call) error { return cmp.Or(parseCost(c), parseCost(c)) }

// documents splits text as the provider does: at any line that starts with
// three dashes, dropping the space around them. So a block scalar at the end of
// a document loses its last newline.
func documents(text string) []string {
	const space = " \t\r\n\f"
	parts := strings.Split("\n"+text, "\n---")
	for i := range parts {
		if i > 0 {
			parts[i] = strings.TrimLeft(parts[i], space)
		}
		if i < len(parts)-1 {
			parts[i] = strings.TrimRight(parts[i], space)
		}
	}
	parts[0] = strings.TrimPrefix(parts[0], "\n")
	return parts
}

func checkManifest(object map[string]any) error {
	for _, field := range []string{"apiVersion", "kind", "metadata"} {
		if _, ok := object[field]; !ok {
			return discreet(0, "Invalid Kubernetes manifest: missing field %q", field)
		}
	}
	return nil
}

func decodeManifests(c *call) (cty.Value, error) {
	const documentCost = 200
	var manifests []cty.Value
	for _, document := range documents(c.text(0)) {
		var object map[string]any
		err := cmp.Or(c.Budget.Spend(documentCost), c.payYAML([]byte(document)))
		if err == nil {
			err = yaml.Unmarshal([]byte(document), &object)
		}
		if err != nil {
			return cty.NilVal, function.NewArgErrorf(0, "Invalid YAML document: %w", err)
		}
		if len(object) == 0 {
			continue
		}
		manifest, err := fromJSON(object)
		if err := cmp.Or(checkManifest(object), err); err != nil {
			return cty.NilVal, err
		}
		manifests = append(manifests, manifest)
	}
	return cty.TupleVal(manifests), nil
}

func decodeManifest(c *call) (cty.Value, error) {
	manifests, err := decodeManifests(c)
	switch {
	case err != nil:
		return cty.NilVal, err
	case manifests.LengthInt() == 0:
		return cty.NilVal, discreet(0, "Invalid manifest: YAML document is empty")
	case manifests.LengthInt() > 1:
		return cty.NilVal, discreet(0, "YAML manifest contains multiple resources: use manifest_decode_multi to decode it")
	}
	return manifests.Index(cty.Zero), nil
}

func encodeManifests(c *call) (cty.Value, error) {
	manifests, heading := []cty.Value{c.args[0]}, ""
	if isSequence(c.args[0].Type()) {
		manifests, heading = c.args[0].AsValueSlice(), "---\n"
	}
	var text strings.Builder
	for _, manifest := range manifests {
		object, ok := toJSON(manifest).(map[string]any)
		if !ok {
			return cty.NilVal, discreet(0, "must be an object or a list of objects")
		}
		data, err := yaml.Marshal(object)
		if err := cmp.Or(checkManifest(object), err); err != nil {
			return cty.NilVal, err
		}
		text.WriteString(heading)
		text.Write(data)
	}
	return cty.StringVal(text.String()), nil
}

// toJSON converts a known value for encoding/json. Numbers lose precision, as
// they do in the provider.
func toJSON(v cty.Value) any {
	switch ty := v.Type(); {
	case v.IsNull():
		return nil
	case ty == cty.String:
		return v.AsString()
	case ty == cty.Bool:
		return v.True()
	case ty == cty.Number:
		n, _ := v.AsBigFloat().Float64()
		return n
	case isMapping(ty):
		members := make(map[string]any, v.LengthInt())
		for key, member := range v.Elements() {
			members[key.AsString()] = toJSON(member)
		}
		return members
	}
	items := make([]any, 0, v.LengthInt())
	for _, item := range v.Elements() {
		items = append(items, toJSON(item))
	}
	return items
}
