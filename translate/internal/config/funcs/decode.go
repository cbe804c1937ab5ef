package funcs

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v3"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
	"github.com/tfkube/tfkube/translate/internal/config/jsonvalue"
)

func jsonDecode(c *call) (cty.Value, error) {
	source := []byte(c.text(0))
	if diags := budget.CheckNesting(source, ".json", budget.MaxValueDepth); diags.HasErrors() {
		return cty.NilVal, c.Budget.Refuse("JSON exceeds the nesting limit of %d levels, or the limit on a number's digits", budget.MaxValueDepth)
	}
	document, err := jsonvalue.Decode(source)
	if errors.Is(err, jsonvalue.ErrExtraneous) {
		return cty.NilVal, discreet(0, "%s", err)
	}
	return document, err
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
