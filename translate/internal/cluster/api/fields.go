package api

import (
	_ "embed"
	"math"
	"reflect"
	"strings"
	"sync"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/version"
)

//go:embed fields.txt
var fieldsText string

// arrival is when servers learnt a field's name, and when they began to keep its value.
type arrival struct{ known, kept version.Version }

type fieldName struct{ owner, name string }

var arrivals = sync.OnceValue(func() map[fieldName]arrival {
	parse := func(text string) version.Version {
		if text == "-" {
			return math.MaxUint32
		}
		return version.Must(text)
	}
	table := map[fieldName]arrival{}
	for line := range strings.Lines(fieldsText) {
		if columns := strings.Fields(line); len(columns) > 1 && columns[0] != "#" {
			owner, name, _ := strings.Cut(columns[0], ".")
			table[fieldName{owner, name}] = arrival{parse(columns[1]), parse(columns[len(columns)-1])}
		}
	}
	return table
})

// DropUnknown clears the fields that a server of version v has never heard of.
// It ignores them as it decodes a request, so defaulting does not see them.
func DropUnknown(obj kube.Object, v version.Version) { drop(obj, sieveKey{server: v}) }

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
	// nested is set inside the template of a job or of a claim, to whose own fields no gate applies.
	nested bool
}

var sieves sync.Map

func sieveFor(key sieveKey) sieve {
	if !strings.HasPrefix(key.of.PkgPath(), "k8s.io/api/") || key.of.Kind() != reflect.Struct {
		return nil
	}
	if cached, ok := sieves.Load(key); ok {
		return cached.(sieve)
	}
	var s sieve
	name := key.of.Name()
	gated := key.gated && (!key.nested || name != "JobSpec" && name != "PersistentVolumeClaimSpec")
	nested := key.nested || name == "JobTemplateSpec" || name == "PersistentVolumeClaimTemplate" || name == "StatefulSetSpec"
	for i := range key.of.NumField() {
		f := key.of.Field(i)
		since := arrivals()[fieldName{name, f.Name}]
		if key.server < since.known || gated && key.server < since.kept {
			s = append(s, sieveField{index: i})
			continue
		}
		element := f.Type
		for element.Kind() == reflect.Pointer || element.Kind() == reflect.Slice {
			element = element.Elem()
		}
		if f.Name == "Status" {
			continue
		}
		if inner := sieveFor(sieveKey{element, key.server, key.gated, nested}); inner != nil {
			s = append(s, sieveField{i, inner})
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
