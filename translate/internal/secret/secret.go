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

// InText reports whether the source of a string or a template describes a Secret, in YAML or JSON.
func InText(source string) bool {
	const filler = " \t\"'\\" // quotes may be escaped
	for {
		_, rest, found := strings.Cut(source, "kind")
		if !found {
			return false
		}
		kind, isKey := strings.CutPrefix(strings.TrimLeft(rest, filler), ":")
		if isKey && strings.HasPrefix(strings.TrimLeft(kind, filler), Kind) {
			return true
		}
		source = rest
	}
}

// Mentioned reports whether a source file may declare a Secret.
func Mentioned(source []byte) bool {
	return bytes.Contains(source, []byte(resourcePrefix)) || bytes.Contains(source, []byte(Kind))
}
