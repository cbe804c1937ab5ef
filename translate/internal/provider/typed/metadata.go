package typed

import (
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/lru"

	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// metadataRules filter an object's own labels and annotations in some releases.
func metadataRules(filtered version.Range) []mapper.Rule {
	return []mapper.Rule{
		{Name: "internal and ignored keys are hidden unless the state has them", In: filtered, Do: onMetadata(isTopLevel, filterByPrior)},
		{Name: "a generated name is read into any block", Do: mapper.AlwaysRead("generate_name",
			func(meta *metav1.ObjectMeta) bool { return meta.GenerateName != "" })},
	}
}

// nestedMetadataRules filter the labels and annotations of the templates whose struct is one that selects accepts.
func nestedMetadataRules(selects func(mapper.Scope) bool) []mapper.Rule {
	return []mapper.Rule{
		{Name: "a template's keys are filtered like the object's", In: before("2.25.0"), Do: onMetadata(selects, filterByPrior)},
		{Name: "a template's annotations are not read", In: between("2.19.0", "2.25.0"), Do: onMetadata(selects, keepAnnotations)},
	}
}

func isTopLevel(s mapper.Scope) bool { return s.Parent == s.Object }

// inside selects the metadata of a T.
func inside[T any](s mapper.Scope) bool {
	_, ok := s.Parent.(*T)
	return ok
}

func isPodTemplate(s mapper.Scope) bool { return inside[corev1.PodTemplateSpec](s) }

func onMetadata(selects func(mapper.Scope) bool, change func(*value.Value, mapper.Scope) *value.Value) mapper.Effect {
	return mapper.AfterRead(func(_ *metav1.ObjectMeta, metadata *value.Value, s mapper.Scope) *value.Value {
		if !selects(s) {
			return metadata
		}
		return change(metadata, s)
	})
}

func filterByPrior(metadata *value.Value, s mapper.Scope) *value.Value {
	return filterKeys(metadata, s.Prior, s)
}

// filterByTopLevel takes the keys that a template may keep from the object's own metadata.
func filterByTopLevel(metadata *value.Value, s mapper.Scope) *value.Value {
	return filterKeys(metadata, s.State.Get("metadata").First(), s)
}

func keepAnnotations(metadata *value.Value, s mapper.Scope) *value.Value {
	return metadata.With("annotations", unlessEmpty(s.Prior.Get("annotations")))
}

func filterKeys(metadata, known *value.Value, s mapper.Scope) *value.Value {
	for _, m := range [...]struct{ name, setting string }{{"annotations", "ignore_annotations"}, {"labels", "ignore_labels"}} {
		known, patterns := known.Get(m.name), s.Settings.Get(m.setting)
		metadata = withoutKeys(metadata, m.name, func(key string) bool {
			return known.Get(key).IsNull() && (isInternalKey(key, s.Release) || matchesAny(patterns, key))
		})
	}
	return metadata
}

func matchesAny(patterns *value.Value, key string) bool {
	return slices.ContainsFunc(patterns.Items(), func(pattern *value.Value) bool {
		if pattern.IsUnknown() {
			return false
		}
		compiled := compile(pattern.Text())
		return compiled != nil && compiled.MatchString(key)
	})
}

// compiledPatterns saves compiling the provider block's few patterns for each key
// of each object. Its size bounds what a server that lives long keeps.
var compiledPatterns = lru.New(256)

// compile returns nil for a pattern that is not valid, which the provider takes to match nothing.
func compile(pattern string) *regexp.Regexp {
	if cached, ok := compiledPatterns.Get(pattern); ok {
		return cached.(*regexp.Regexp)
	}
	compiled, _ := regexp.Compile(pattern)
	compiledPatterns.Add(pattern, compiled)
	return compiled
}
