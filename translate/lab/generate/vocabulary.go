package generate

import (
	_ "embed"
	"iter"
	"strings"
	"sync"

	"github.com/tfkube/tfkube/translate/internal/schema"
)

//go:embed vocabulary.txt
var vocabularyText string

var vocabulary = sync.OnceValue(func() map[string][]string {
	words := map[string][]string{}
	for line := range strings.Lines(vocabularyText) {
		paths, values, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		for path := range strings.SplitSeq(paths, ", ") {
			for value := range strings.SplitSeq(values, "|") {
				words[path] = append(words[path], strings.TrimSpace(value))
			}
		}
	}
	return words
})

// suffixes yields a dotted path and each of its ends, longest first.
func suffixes(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest, more := path, true; more && yield(rest); {
			_, rest, more = strings.Cut(rest, ".")
		}
	}
}

// lookup returns the entry for the longest suffix of path that has one.
func lookup[V any](table map[string]V, path string) (entry V, found bool) {
	for suffix := range suffixes(path) {
		if entry, found = table[suffix]; found {
			break
		}
	}
	return entry, found
}

// wordsFor returns the values that an attribute may take or, for a collection, hold.
func wordsFor(path string, field *schema.Field) []string {
	words, found := lookup(vocabulary(), path)
	isMap := field.Type == schema.Map
	switch {
	case found && (!isMap || strings.Contains(words[0], "=")):
		return words
	case isMap:
		return []string{"one=alpha", "one=beta", "two=gamma", "three=3"}
	case field.Type == schema.Bool:
		return []string{"true", "false"}
	case field.Type == schema.Number || field.Elem == schema.Number:
		return []string{"1", "2", "5"}
	}
	return []string{"alpha", "beta", "gamma", "delta"}
}

// settable reports whether the generator may give the field a value.
func settable(path string, field *schema.Field) bool {
	words, _ := lookup(vocabulary(), path)
	return (field.Optional || field.Required) && (len(words) != 1 || words[0] != "-")
}
