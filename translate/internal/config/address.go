package config

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// Mode is the kind of block that an address names.
type Mode uint8

// The modes.
const (
	Managed Mode = iota
	Data
	// Provider is the provider block, which has a schema but no instances.
	Provider
	Ephemeral
)

// String returns the mode as Terraform's JSON spells it.
func (m Mode) String() string { return [...]string{"managed", "data", "provider", "ephemeral"}[m] }

// Address names a resource instance, or the provider block whose alias is Name.
type Address struct {
	Module     string // module.a["x"].module.b, or "" in the root
	Mode       Mode
	Type, Name string
	Key        any // nil, int or string
}

func (a Address) String() string {
	if a.Mode == Provider {
		return Within(a.Module, strings.TrimSuffix(`provider["registry.terraform.io/`+KubernetesSource+`"].`+a.Name, "."))
	}
	text := a.Type + "." + a.Name + KeyText(a.Key)
	if a.Mode != Managed {
		text = a.Mode.String() + "." + text
	}
	return Within(a.Module, text)
}

// Resource returns the address without its own key.
func (a Address) Resource() Address {
	a.Key = nil
	return a
}

// Static returns the address with no instance keys at any level.
func (a Address) Static() string {
	if strings.Contains(a.Module, "[") {
		var buffer [4]segment
		a.Module = appendModule(buffer[:0], a.Module).Static()
	}
	return a.Resource().String()
}

// Compare orders addresses as Terraform lists them.
func (a Address) Compare(b Address) int {
	if a.Module != b.Module {
		var bufferA, bufferB [4]segment
		return appendModule(bufferA[:0], a.Module).compare(appendModule(bufferB[:0], b.Module))
	}
	return a.compareInModule(b)
}

func (a Address) compareInModule(b Address) int {
	return cmp.Or(cmp.Compare(b.Mode, a.Mode), strings.Compare(a.Type, b.Type),
		strings.Compare(a.Name, b.Name), CompareKeys(a.Key, b.Key))
}

// SortByAddress sorts items as [Address.Compare] would, but reads the address of each module only once. It is stable.
func SortByAddress[T any](items []T, addressOf func(T) Address) {
	type parsed struct {
		module  Route
		address Address
		item    T
	}
	all := make([]*parsed, len(items))
	for i, item := range items {
		address := addressOf(item)
		all[i] = &parsed{parseModule(address.Module), address, item}
	}
	slices.SortStableFunc(all, func(a, b *parsed) int {
		return cmp.Or(a.module.compare(b.module), a.address.compareInModule(b.address))
	})
	for i, p := range all {
		items[i] = p.item
	}
}

// CompareKeys puts no key first, then numbers, then strings.
func CompareKeys(a, b any) int {
	split := func(key any) (rank, number int, text string) {
		switch key := key.(type) {
		case int:
			return 1, key, ""
		case string:
			return 2, 0, key
		}
		return 0, 0, ""
	}
	rankA, numberA, textA := split(a)
	rankB, numberB, textB := split(b)
	return cmp.Or(cmp.Compare(rankA, rankB), cmp.Compare(numberA, numberB), strings.Compare(textA, textB))
}

// KeyText spells an instance key as an address does, in brackets.
func KeyText(key any) string {
	switch key := key.(type) {
	case int:
		return "[" + strconv.Itoa(key) + "]"
	case string:
		if strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '{' }) {
			return "[" + string(hclwrite.TokensForValue(cty.StringVal(key)).Bytes()) + "]"
		}
		return `["` + key + `"]`
	}
	return ""
}

// Within qualifies a name with the address of its module.
func Within(module, name string) string {
	if module == "" {
		return name
	}
	return module + "." + name
}

const modulePrefix = "module."

// A segment is a module call ("module.a") or a resource ("type.name"), with its key.
type segment struct {
	Name string
	Key  any
}

func (s segment) isModule() bool { return strings.HasPrefix(s.Name, modulePrefix) }

// A Route is an address in segments: module calls, and perhaps a resource at the end.
type Route []segment

func (r Route) String() (text string) {
	for _, s := range r {
		text = Within(text, s.Name+KeyText(s.Key))
	}
	return text
}

func (r Route) compare(other Route) int {
	return cmp.Or(cmp.Compare(len(r), len(other)), slices.CompareFunc(r, other, func(p, q segment) int {
		return cmp.Or(strings.Compare(p.Name, q.Name), CompareKeys(p.Key, q.Key))
	}))
}

func (r Route) kind() string {
	if r[len(r)-1].isModule() {
		return "module"
	}
	return "resource"
}

// Static spells the route without its instance keys.
func (r Route) Static() (text string) {
	for _, s := range r {
		text = Within(text, s.Name)
	}
	return text
}

func (a Address) route() Route {
	return append(parseModule(a.Module), segment{a.Type + "." + a.Name, a.Key})
}

// Address is the inverse of [Address.route].
func (r Route) Address() Address {
	last := r[len(r)-1]
	typeName, name, _ := strings.Cut(last.Name, ".")
	return Address{Module: r[:len(r)-1].String(), Type: typeName, Name: name, Key: last.Key}
}

func parseModule(text string) Route { return appendModule(nil, text) }

// appendModule reads the text of a module instance's address, as far as it is valid.
func appendModule(r Route, text string) Route {
	for strings.HasPrefix(text, modulePrefix) {
		end := len(text)
		if i := strings.IndexAny(text[len(modulePrefix):], ".["); i >= 0 {
			end = len(modulePrefix) + i
		}
		s := segment{Name: text[:end]}
		s.Key, text = cutKey(text[end:])
		r, text = append(r, s), strings.TrimPrefix(text, ".")
	}
	return r
}

// cutKey undoes [keyText] at the start of text.
func cutKey(text string) (key any, rest string) {
	inside, indexed := strings.CutPrefix(text, "[")
	if !indexed {
		return nil, text
	}
	if quoted, err := strconv.QuotedPrefix(inside); err == nil {
		name, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		name = strings.ReplaceAll(strings.ReplaceAll(name, "$${", "${"), "%%{", "%{")
		return name, strings.TrimPrefix(inside[len(quoted):], "]")
	}
	digits, rest, _ := strings.Cut(inside, "]")
	if n, err := strconv.Atoi(digits); err == nil {
		return n, rest
	}
	return nil, rest
}
