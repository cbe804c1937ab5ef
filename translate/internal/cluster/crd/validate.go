package crd

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apimachinery/pkg/util/validation/field"
	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/tfkube/tfkube/translate/internal/version"
)

// ratchets holds the servers that let an update keep a value that has become invalid.
var ratchets = version.Since("1.30")

// Validate returns the ways in which an object breaks the schema. old is nil on a create.
func (s *Schema) Validate(content, old map[string]any, server version.Version) field.ErrorList {
	if s.structure() == nil {
		return nil
	}
	faults := s.faults(content)
	if len(faults) > 0 && old != nil && ratchets.Has(server) {
		former := s.faults(old)
		faults = slices.DeleteFunc(faults, func(fault *field.Error) bool {
			return fault.Type != field.ErrorTypeRequired &&
				slices.ContainsFunc(former, func(known *field.Error) bool { return reflect.DeepEqual(known, fault) })
		})
	}
	return faults
}

func (s *Schema) faults(content map[string]any) field.ErrorList {
	return append(check(nil, s.openAPI(), content), sorted(listtype.ValidateListSetsAndMaps(nil, s.structure(), content))...)
}

// check validates a value that is at root.
func check(root *field.Path, schema *spec.Schema, data any) (faults field.ErrorList) {
	for _, err := range validate.NewSchemaValidator(schema, nil, "", strfmt.Default).Validate(data).Errors {
		fault, ok := errors.AsType[*openapierrors.Validation](err)
		if !ok {
			faults = append(faults, field.Invalid(root, "", err.Error()))
			continue
		}
		path := root
		if name := strings.TrimPrefix(fault.Name, "."); name != "" {
			path = root.Child(name)
		}
		faults = append(faults, worded(path, fault))
	}
	return sorted(faults)
}

// worded returns a fault of the validator as a server reports it.
func worded(path *field.Path, fault *openapierrors.Validation) *field.Error {
	number := func(v any) int {
		n, _ := v.(int64)
		return int(n)
	}
	switch fault.Code() {
	case openapierrors.RequiredFailCode:
		return field.Required(path, "")
	case openapierrors.EnumFailCode:
		allowed := make([]string, len(fault.Values))
		for i, v := range fault.Values {
			allowed[i] = fmt.Sprint(v)
		}
		return field.NotSupported(path, fault.Value, allowed)
	case openapierrors.TooLongFailCode:
		return field.TooLong(path, "", number(fault.Valid))
	case openapierrors.MaxItemsFailCode, openapierrors.TooManyPropertiesCode:
		return field.TooMany(path, number(fault.Value), number(fault.Valid))
	default:
		return field.Invalid(path, fault.Value, fault.Error())
	}
}

// sorted puts faults in an order of their own, as the libraries walk maps.
func sorted(faults field.ErrorList) field.ErrorList {
	rank := func(fault *field.Error) int {
		if fault.Field == (*field.Path)(nil).String() {
			return 1 // it points at no field
		}
		return 0
	}
	slices.SortFunc(faults, func(a, b *field.Error) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Error(), b.Error()))
	})
	return faults
}
