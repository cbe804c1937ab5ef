package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/syntax"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// An ignoreEntry is an entry of ignore_changes that the schema accepts.
type ignoreEntry struct {
	path    value.Path
	written hcl.Traversal
	// dynamic is set if it leads into an attribute whose type is that of its value.
	dynamic bool
}

// ignoredPath checks an entry of ignore_changes against the schema.
func (c *compiler) ignoredPath(traversal hcl.Traversal) (path value.Path) {
	block, collection := c.root, (*schema.Field)(nil)
	for i, step := range traversal {
		next := value.Step{Key: syntax.StepName(traversal, i)}
		index, indexed := step.(hcl.TraverseIndex)
		if indexed {
			next = stepOf(instanceKey(index.Key))
		}
		switch {
		case collection != nil && collection.Type == schema.Map && !indexed:
			c.diags = append(c.diags, warningAt(step.SourceRange(), "This entry of ignore_changes has no effect",
				"Terraform accepts a map's key after a dot, and then does not ignore it. Write %s[%q].", collection.Name, next.Key))
			return nil
		case collection != nil && collection.Type == schema.Set:
			c.errorf(step.SourceRange(), "Cannot index a set value", "%q is a set, whose elements do not have addressable keys.", collection.Name)
			return nil
		case collection != nil && collection.Type == schema.List && !next.IsIndex:
			number, err := cty.ParseNumberVal(next.Key)
			if err != nil {
				c.errorf(step.SourceRange(), "Invalid operation", "%q is a list, so it must be indexed using a numeric key, like .%[1]s[0].", collection.Name)
				return nil
			}
			next, collection = stepOf(instanceKey(number)), nil
		case collection != nil:
			collection = nil
		case block != nil:
			field := block.Field(next.Key)
			if field == nil {
				c.errorf(step.SourceRange(), "Unsupported attribute", "This object has no argument, nested block, or exported attribute named %q.%s",
					next.Key, c.didYouMean(next.Key, fieldNames(block)))
				return nil
			}
			if block = field.Block; field.IsCollection() {
				collection = field
			}
		}
		path = append(path, next)
	}
	return path
}

// ignoredIn returns the paths that the entries cover in the config of one instance.
func ignoredIn(config *value.Value, entries []ignoreEntry) (paths []value.Path) {
	for _, entry := range entries {
		if path := entry.in(config); path != nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// in returns nil if the entry has no effect. Terraform steps into an object only
// by a dot, and into a map only by brackets. It takes a last key in brackets off
// before it looks, and puts it back only for a map: of an object, it ignores all.
func (entry ignoreEntry) in(config *value.Value) value.Path {
	for i := 1; entry.dynamic && i < len(entry.path); i++ {
		parent := config.At(entry.path[:i])
		_, bracketed := entry.written[i].(hcl.TraverseIndex)
		switch {
		case parent == nil || parent.IsUnknown() || entry.path[i].IsIndex || bracketed == parent.Is(value.Uniform):
		case bracketed && i == len(entry.path)-1:
			return entry.path[:i:i]
		default:
			return nil
		}
	}
	return entry.path
}
