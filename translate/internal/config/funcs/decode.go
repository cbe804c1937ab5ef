package funcs

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v3"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

// jsonDecode reads the text once, where cty reads it again for each level.
func jsonDecode(c *call) (cty.Value, error) {
	source := c.text(0)
	if diags := budget.CheckNesting([]byte(source), ".json", budget.MaxValueDepth); diags.HasErrors() {
		return cty.NilVal, c.Budget.Refuse("JSON exceeds the nesting limit of %d levels, or the limit on a number's digits", budget.MaxValueDepth)
	}
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	document, err := nextJSON(decoder)
	if err != nil {
		return cty.NilVal, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return cty.NilVal, discreet(0, "extraneous data after JSON object")
	}
	return document, nil
}

// nextJSON reads one value. A key may be repeated only with a value of the same type.
func nextJSON(decoder *json.Decoder) (cty.Value, error) {
	token, err := decoder.Token()
	opener, nests := token.(json.Delim)
	if err != nil {
		return cty.NilVal, err
	} else if !nests {
		return fromJSON(token)
	}
	var parts []cty.Value // of an object, its keys and values in turn
	for decoder.More() {
		part, err := nextJSON(decoder)
		if err != nil {
			return cty.NilVal, err
		}
		parts = append(parts, part)
	}
	if _, err := decoder.Token(); err != nil || opener == '[' {
		return cty.TupleVal(parts), err
	}
	members := make(map[string]cty.Value, len(parts)/2)
	for pair := range slices.Chunk(parts, 2) {
		key := pair[0].AsString()
		if earlier, repeated := members[key]; repeated && !earlier.Type().Equals(pair[1].Type()) {
			return cty.NilVal, fmt.Errorf("duplicate %q property in JSON object", key)
		}
		members[key] = pair[1]
	}
	return cty.ObjectVal(members), nil
}

// fromJSON converts what encoding/json decodes.
func fromJSON(node any) (v cty.Value, err error) {
	switch node := node.(type) {
	case nil:
		return cty.NullVal(cty.DynamicPseudoType), nil
	case bool:
		return cty.BoolVal(node), nil
	case string:
		return cty.StringVal(node), nil
	case float64:
		return cty.NumberFloatVal(node), nil
	case json.Number:
		return cty.ParseNumberVal(string(node))
	case []any:
		items := make([]cty.Value, len(node))
		for i, item := range node {
			if items[i], err = fromJSON(item); err != nil {
				return cty.NilVal, err
			}
		}
		return cty.TupleVal(items), nil
	case map[string]any:
		members := make(map[string]cty.Value, len(node))
		for key, member := range node {
			if members[cty.NormalizeString(key)], err = fromJSON(member); err != nil {
				return cty.NilVal, err
			}
		}
		if len(members) < len(node) {
			return cty.NilVal, errors.New("two keys of an object differ only in Unicode normalization")
		}
		return cty.ObjectVal(members), nil
	}
	return cty.NilVal, fmt.Errorf("unexpected %T", node)
}

func yamlDecode(c *call) (cty.Value, error) {
	source := []byte(c.text(0))
	if err := c.payYAML(source); err != nil {
		return cty.NilVal, err
	}
	return ctyyaml.Standard.Unmarshal(source, cty.DynamicPseudoType)
}

// payYAML pays for a document as it is with its aliases expanded. It uses a
// parser that limits its own depth and expands nothing.
func (c *call) payYAML(source []byte) error {
	var document yaml.Node
	if err := yaml.Unmarshal(source, &document); err != nil {
		if strings.Contains(err.Error(), "exceeded max depth") {
			return c.yamlTooDeep()
		}
		return err
	}
	return c.payNode(&document, 0)
}

func (c *call) payNode(node *yaml.Node, depth int) error {
	if depth > budget.MaxValueDepth {
		return c.yamlTooDeep()
	}
	if node.Alias != nil {
		return c.payNode(node.Alias, depth+1)
	}
	digits := strings.ReplaceAll(node.Value, "_", "")
	if err := cmp.Or(c.Budget.Spend(elementCost+len(node.Value)/8), c.Budget.Charge(cty.StringVal(digits))); err != nil {
		return err
	}
	for i, child := range node.Content {
		if err := c.payNode(child, depth+1); err != nil {
			return err
		}
		// A key that reads as a number is written out again in full.
		if node.Kind == yaml.MappingNode && i%2 == 0 && (child.Style == 0 || child.Style&yaml.TaggedStyle != 0) {
			if err := c.refuseVast(strings.ReplaceAll(child.Value, "_", "")); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *call) yamlTooDeep() error {
	return c.Budget.Refuse("YAML exceeds the nesting limit of %d levels", budget.MaxValueDepth)
}
