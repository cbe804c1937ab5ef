// Package secret says where a Kubernetes Secret keeps its data, so that source
// snippets and printed objects hide the same things. It errs toward too much,
// since what is misspelled is no less secret.
package secret

import (
	"bytes"
	"slices"
	"strings"
)

// Kind is the kind of a Secret.
const Kind = "Secret"

// resourcePrefix starts the name of each resource type that writes a Secret.
const resourcePrefix = "kubernetes_secret"

// IsDataField reports whether a top-level field of a Secret holds data.
func IsDataField(name string) bool {
	return !slices.Contains([]string{"apiVersion", "kind", "metadata", "type", "immutable"}, name)
}

// IsDataArgument reports whether an argument of a resource is the data of a Secret.
func IsDataArgument(resourceType, name string) bool {
	return strings.HasPrefix(resourceType, resourcePrefix) &&
		strings.Contains(name, "data") && name != "metadata" && !strings.HasSuffix(name, "_revision")
}

// InYAML reports whether YAML, or a template of it, describes a Secret.
func InYAML(text string) bool { return strings.Contains(text, "kind: "+Kind) }

// Mentioned reports whether a source file may declare a Secret.
func Mentioned(source []byte) bool {
	return bytes.Contains(source, []byte(resourcePrefix)) || bytes.Contains(source, []byte(Kind))
}
