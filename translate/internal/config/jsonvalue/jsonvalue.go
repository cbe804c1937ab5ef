// Package jsonvalue reads JSON into cty values. It reads the text once, where cty
// reads it again for each level, and HCL keeps a token and a range for every part.
//
// The caller checks the text's nesting first.
package jsonvalue

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/apparentlymart/go-textseg/v15/textseg"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"
)

// ErrExtraneous says that the text goes on after its value.
var ErrExtraneous = errors.New("extraneous data after JSON object")

// Decode reads text as jsondecode does: a key may be repeated with a value of the same type.
func Decode(text []byte) (cty.Value, error) {
	r := newReader(text, true)
	v, err := r.value()
	if invalid, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return cty.NilVal, fmt.Errorf("%w, at byte %d", invalid.Err, invalid.ByteOffset+1)
	} else if err != nil {
		return cty.NilVal, err
	}
	return v, r.end()
}

// Property is a member of the outermost object.
type Property struct {
	Name            string
	Value           cty.Value
	NameAt, ValueAt Span
}

// Span is a range of bytes.
type Span struct{ Start, End int }

// Properties lists the members of an object in their order. No object inside it may repeat a key.
func Properties(text []byte) (properties []Property, err error) {
	if hidesDelimiter(text) {
		return nil, errors.New("HCL does not see where a string ends")
	}
	r := newReader(text, false)
	if opening, err := r.ReadToken(); err != nil || opening.Kind() != '{' {
		return nil, errors.Join(err, errors.New("an object is required"))
	}
	for r.PeekKind() == '"' {
		name, nameAt, err := r.located(text)
		if err != nil {
			return nil, err
		}
		v, valueAt, err := r.located(text)
		if err != nil {
			return nil, err
		}
		properties = append(properties, Property{name.AsString(), v, nameAt, valueAt})
	}
	if _, err := r.ReadToken(); err != nil {
		return nil, err
	}
	return properties, r.end()
}

// hidesDelimiter reports whether a quote or a backslash is a part of the character before it, as
// after an Arabic number sign. HCL steps through a string by such clusters, and so misses it.
func hidesDelimiter(text []byte) bool {
	for i := 1; i < len(text); i++ {
		if text[i-1] >= utf8.RuneSelf && (text[i] == '"' || text[i] == '\\') {
			_, size := utf8.DecodeLastRune(text[:i])
			if n, _, _ := textseg.ScanGraphemeClusters(text[i-size:i+1], true); n > size {
				return true
			}
		}
	}
	return false
}

type reader struct {
	*jsontext.Decoder
	lenient bool
}

func newReader(text []byte, lenient bool) reader {
	// The decoder's own check would miss keys that are the same once cty has normalized them.
	return reader{jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(lenient)), lenient}
}

func (r reader) end() error {
	if _, err := r.ReadToken(); !errors.Is(err, io.EOF) {
		return ErrExtraneous
	}
	return nil
}

// located reads a value, and finds where it is in the text.
func (r reader) located(text []byte) (cty.Value, Span, error) {
	start := len(text) - len(bytes.TrimLeft(text[r.InputOffset():], " \t\r\n,:"))
	v, err := r.value()
	return v, Span{start, int(r.InputOffset())}, err
}

func (r reader) value() (cty.Value, error) {
	token, err := r.ReadToken()
	if err != nil {
		return cty.NilVal, err
	}
	switch token.Kind() {
	case '{':
		return r.object()
	case '[':
		return r.array()
	case '"':
		return cty.StringVal(token.String()), nil
	case '0':
		return cty.ParseNumberVal(token.String())
	case 'n':
		return cty.NullVal(cty.DynamicPseudoType), nil
	}
	return cty.BoolVal(token.Bool()), nil
}

func (r reader) array() (cty.Value, error) {
	var items []cty.Value
	for r.PeekKind() != ']' {
		item, err := r.value()
		if err != nil {
			return cty.NilVal, err
		}
		items = append(items, item)
	}
	_, err := r.ReadToken()
	return cty.TupleVal(items), err
}

func (r reader) object() (cty.Value, error) {
	members := map[string]cty.Value{}
	for {
		token, err := r.ReadToken()
		if err != nil {
			return cty.NilVal, err
		} else if token.Kind() == '}' {
			return cty.ObjectVal(members), nil
		}
		key := cty.NormalizeString(token.String())
		member, err := r.value()
		if err != nil {
			return cty.NilVal, err
		}
		if earlier, repeated := members[key]; repeated && (!r.lenient || !earlier.Type().Equals(member.Type())) {
			return cty.NilVal, fmt.Errorf("duplicate %q property in JSON object", key)
		}
		members[key] = member
	}
}
