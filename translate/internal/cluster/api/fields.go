package api

import (
	_ "embed"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/version"
)

//go:embed fields.txt
var fieldsText string

// What a server does with a field, in the words of fields.txt.
const (
	FieldUnknown = "unknown"
	FieldDropped = "dropped"
	FieldKept    = "kept"
)

// A fate is what servers do with a field, from one version on.
type fate struct {
	since version.Version
	word  string
}

var fates = sync.OnceValue(func() map[string][]fate {
	table := map[string][]fate{}
	for line := range strings.Lines(fieldsText) {
		if words := strings.Fields(line); words[0] != "#" {
			table[words[0]] = append(table[words[0]], fate{version.Must(words[1]), words[2]})
		}
	}
	return table
})

func fateOf(name string, server version.Version) string {
	for _, f := range slices.Backward(fates()[name]) {
		if f.since <= server {
			return f.word
		}
	}
	return FieldKept
}

// Fields returns the fields that a request can set in a struct of k8s.io/api. Any other type has none.
func Fields(t reflect.Type) (fields []reflect.StructField) {
	if t.Kind() == reflect.Struct && strings.HasPrefix(t.PkgPath(), "k8s.io/api/") {
		for f := range t.Fields() {
			if f.Name != "Status" {
				fields = append(fields, f)
			}
		}
	}
	return fields
}

// FieldName returns the name of a field in fields.txt. All versions of a kind share it.
func FieldName(owner reflect.Type, f reflect.StructField) string { return owner.Name() + "." + f.Name }

// IsUngatedTemplate reports whether a field holds the template of a job or of a claim, to whose own fields no gate applies.
func IsUngatedTemplate(f reflect.StructField) bool {
	return f.Name == "JobTemplate" || strings.HasPrefix(f.Name, "VolumeClaimTemplate")
}

// DropUnknown clears the fields that a server of version v has never heard of.
// It ignores them as it decodes a request, so defaulting does not see them.
func DropUnknown(obj kube.Object, v version.Version) {
	if v < allKnownSince() {
		drop(obj, sieveKey{server: v})
	}
}

// allKnownSince spares the newest servers a walk through every type.
var allKnownSince = sync.OnceValue(func() (since version.Version) {
	for _, history := range fates() {
		end := version.Version(math.MaxUint32)
		for _, f := range slices.Backward(history) {
			if f.word == FieldUnknown {
				since = max(since, end)
			}
			end = f.since
		}
	}
	return since
})

// DropDisabled clears the fields that a server of version v does not keep,
// including those behind a feature gate that is off.
func DropDisabled(obj kube.Object, v version.Version) { drop(obj, sieveKey{server: v, gated: true}) }

func drop(obj kube.Object, key sieveKey) {
	target := reflect.ValueOf(obj).Elem()
	key.of = target.Type()
	sieveFor(key).apply(target)
}

// A sieve lists the fields of one struct type that are cleared or that lead to
// some that are, so that a walk visits nothing else.
type sieve []sieveField

type sieveField struct {
	index int
	inner sieve // nil clears the field
}

type sieveKey struct {
	of     reflect.Type
	server version.Version
	gated  bool
	// nested is set below a field that [IsUngatedTemplate].
	nested bool
}

var sieves sync.Map

func sieveFor(key sieveKey) sieve {
	if key.of.Kind() != reflect.Struct {
		return nil
	}
	if cached, ok := sieves.Load(key); ok {
		return cached.(sieve)
	}
	var s sieve
	name := key.of.Name()
	gated := key.gated && (!key.nested || name != "JobSpec" && name != "PersistentVolumeClaimSpec")
	for _, f := range Fields(key.of) {
		if word := fateOf(FieldName(key.of, f), key.server); word == FieldUnknown || gated && word == FieldDropped {
			s = append(s, sieveField{index: f.Index[0]})
			continue
		}
		element := f.Type
		for element.Kind() == reflect.Pointer || element.Kind() == reflect.Slice {
			element = element.Elem()
		}
		if inner := sieveFor(sieveKey{element, key.server, key.gated, key.nested || IsUngatedTemplate(f)}); inner != nil {
			s = append(s, sieveField{f.Index[0], inner})
		}
	}
	sieves.Store(key, s)
	return s
}

func (s sieve) apply(target reflect.Value) {
	switch target.Kind() {
	case reflect.Pointer:
		s.apply(target.Elem())
	case reflect.Slice:
		for i := range target.Len() {
			s.apply(target.Index(i))
		}
	case reflect.Struct:
		for _, f := range s {
			if f.inner == nil {
				target.Field(f.index).SetZero()
			} else {
				f.inner.apply(target.Field(f.index))
			}
		}
	}
}
