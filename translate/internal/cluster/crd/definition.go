package crd

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/tfkube/tfkube/translate/internal/version"
)

type (
	definition        = apiextensionsv1.CustomResourceDefinition
	definitionVersion = apiextensionsv1.CustomResourceDefinitionVersion
)

// The servers that keep each field.
var (
	keepsRules            = version.Since("1.25")
	keepsSelectableFields = version.Since("1.31")
)

// DropDisabled clears the fields of a definition that a server does not keep.
func DropDisabled(d *apiextensionsv1.CustomResourceDefinition, server version.Version) {
	for i := range d.Spec.Versions {
		v := &d.Spec.Versions[i]
		if !keepsSelectableFields.Has(server) {
			v.SelectableFields = nil
		}
		if !keepsRules.Has(server) {
			dropRules(schemaOf(v))
		}
	}
}

func dropRules(props *apiextensionsv1.JSONSchemaProps) {
	if props == nil {
		return
	}
	props.XValidations = nil
	for name, property := range props.Properties {
		dropRules(&property)
		props.Properties[name] = property
	}
	if props.Items != nil {
		dropRules(props.Items.Schema)
	}
	if props.AdditionalProperties != nil {
		dropRules(props.AdditionalProperties.Schema)
	}
}

// faults collects the errors of a validation.
type faults field.ErrorList

func (f *faults) add(errs ...*field.Error) { *f = append(*f, errs...) }

func (f *faults) addIf(faulty bool, err *field.Error) {
	if faulty {
		f.add(err)
	}
}

// label checks a name that is part of a URL.
func (f *faults) label(path *field.Path, name, form string) {
	if name == "" {
		f.add(field.Required(path, ""))
	} else if problems := validation.IsDNS1035Label(form); len(problems) > 0 {
		f.add(field.Invalid(path, name, strings.Join(problems, ",")))
	}
}

// ValidateDefinition returns the reasons why a server refuses a definition. old is nil on a create.
// CEL rules are not compiled.
func ValidateDefinition(d, old *apiextensionsv1.CustomResourceDefinition) field.ErrorList {
	var f faults
	spec := field.NewPath("spec")
	f.addIf(d.Name != d.Spec.Names.Plural+"."+d.Spec.Group,
		field.Invalid(field.NewPath("metadata", "name"), d.Name, `must be spec.names.plural+"."+spec.group`))
	f.group(spec.Child("group"), d.Spec.Group)
	switch scopes := []apiextensionsv1.ResourceScope{apiextensionsv1.ClusterScoped, apiextensionsv1.NamespaceScoped}; {
	case d.Spec.Scope == "":
		f.add(field.Required(spec.Child("scope"), ""))
	case !slices.Contains(scopes, d.Spec.Scope):
		f.add(field.NotSupported(spec.Child("scope"), d.Spec.Scope, scopes))
	}
	f.versions(spec, d.Spec.Versions)
	f.names(spec.Child("names"), &d.Spec.Names)
	f.conversion(spec.Child("conversion"), d.Spec.Conversion)
	f.addIf(d.Spec.PreserveUnknownFields && (old == nil || !old.Spec.PreserveUnknownFields), field.Invalid(spec.Child("preserveUnknownFields"), true,
		"cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead"))
	if old != nil {
		f.update(spec, d, old)
	} else {
		f.approval(d)
	}
	return field.ErrorList(f)
}

func (f *faults) group(path *field.Path, group string) {
	switch problems := validation.IsDNS1123Subdomain(group); {
	case group == "":
		f.add(field.Required(path, ""))
	case len(problems) > 0:
		f.add(field.Invalid(path, group, strings.Join(problems, ",")))
	case !strings.Contains(group, "."):
		f.add(field.Invalid(path, group, "should be a domain with at least one dot"))
	}
}

func (f *faults) names(path *field.Path, names *apiextensionsv1.CustomResourceDefinitionNames) {
	f.label(path.Child("plural"), names.Plural, names.Plural)
	f.label(path.Child("singular"), names.Singular, names.Singular)
	f.label(path.Child("kind"), names.Kind, strings.ToLower(names.Kind))
	f.label(path.Child("listKind"), names.ListKind, strings.ToLower(names.ListKind))
	for i, name := range names.ShortNames {
		f.label(path.Child("shortNames").Index(i), name, name)
	}
	f.addIf(names.Kind != "" && names.Kind == names.ListKind,
		field.Invalid(path.Child("listKind"), names.ListKind, "kind and listKind may not be the same"))
	for i, name := range names.Categories {
		f.label(path.Child("categories").Index(i), name, name)
	}
}

func (f *faults) versions(spec *field.Path, versions []definitionVersion) {
	var names, stored []string
	for i := range versions {
		v, path := &versions[i], spec.Child("versions").Index(i)
		f.label(path.Child("name"), v.Name, v.Name)
		f.addIf(schemaOf(v) == nil, field.Required(path.Child("schema", "openAPIV3Schema"), ""))
		names = append(names, v.Name)
		if v.Storage {
			stored = append(stored, v.Name)
		}
	}
	eachDistinct(spec, versions, "validation", "schema", schemaOf, func(path *field.Path, declared *apiextensionsv1.JSONSchemaProps) {
		f.schema(path.Child("openAPIV3Schema"), declared)
	})
	eachDistinct(spec, versions, "additionalPrinterColumns", "additionalPrinterColumns",
		func(v *definitionVersion) []apiextensionsv1.CustomResourceColumnDefinition {
			return v.AdditionalPrinterColumns
		}, f.columns)
	f.addIf(len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names),
		field.Invalid(spec.Child("versions"), names, "must contain unique version names"))
	f.addIf(len(stored) != 1, field.Invalid(spec.Child("versions"), names, "must have exactly one version marked as storage version"))
}

// eachDistinct checks one part of each version. A server moves a part that all
// versions share to the top of the spec, and reports its faults there.
func eachDistinct[T any](spec *field.Path, versions []definitionVersion, shared, own string, part func(*definitionVersion) T, check func(*field.Path, T)) {
	differs := func(v definitionVersion) bool { return !reflect.DeepEqual(part(&v), part(&versions[0])) }
	if len(versions) > 0 && !slices.ContainsFunc(versions[1:], differs) {
		check(spec.Child(shared), part(&versions[0]))
		return
	}
	for i := range versions {
		check(spec.Child("versions").Index(i).Child(own), part(&versions[i]))
	}
}

func (f *faults) columns(path *field.Path, columns []apiextensionsv1.CustomResourceColumnDefinition) {
	types := []string{"boolean", "date", "integer", "number", "string"}
	for i, column := range columns {
		path := path.Index(i)
		f.addIf(column.Name == "", field.Required(path.Child("name"), ""))
		f.addIf(!slices.Contains(types, column.Type), field.Invalid(path.Child("type"), column.Type, "must be one of "+strings.Join(types, ",")))
		f.addIf(!strings.HasPrefix(column.JSONPath, "."), field.Invalid(path.Child("JSONPath"), column.JSONPath, "must be a simple json path starting with ."))
	}
}

func (f *faults) conversion(path *field.Path, conversion *apiextensionsv1.CustomResourceConversion) {
	if conversion == nil {
		return
	}
	switch webhook := conversion.Webhook; conversion.Strategy {
	case apiextensionsv1.WebhookConverter:
		f.addIf(webhook == nil || webhook.ClientConfig == nil, field.Required(path.Child("webhookClientConfig"), "required when strategy is set to Webhook"))
		f.addIf(webhook == nil || len(webhook.ConversionReviewVersions) == 0, field.Required(path.Child("conversionReviewVersions"), ""))
	case apiextensionsv1.NoneConverter:
		f.addIf(webhook != nil && webhook.ClientConfig != nil,
			field.Forbidden(path.Child("webhookClientConfig"), "should not be set when strategy is not set to Webhook"))
	default:
		f.add(field.NotSupported(path.Child("strategy"), conversion.Strategy, []string{"None", "Webhook"}))
	}
}

// approval checks that a definition in one of Kubernetes' own groups says whether it was approved.
func (f *faults) approval(d *definition) {
	if !apihelpers.IsProtectedCommunityGroup(d.Spec.Group) {
		return
	}
	path := field.NewPath("metadata", "annotations").Key(apiextensionsv1.KubeAPIApprovedAnnotation)
	switch state, reason := apihelpers.GetAPIApprovalState(d.Annotations); state {
	case apihelpers.APIApprovalMissing:
		f.add(field.Required(path, reason))
	case apihelpers.APIApprovalInvalid:
		f.add(field.Invalid(path, d.Annotations[apiextensionsv1.KubeAPIApprovedAnnotation], reason))
	}
}

func (f *faults) update(spec *field.Path, d, old *definition) {
	f.add(apivalidation.ValidateImmutableField(d.Spec.Scope, old.Spec.Scope, spec.Child("scope"))...)
	f.add(apivalidation.ValidateImmutableField(d.Spec.Names.Kind, old.Spec.Names.Kind, spec.Child("names", "kind"))...)
	for i, name := range old.Status.StoredVersions {
		f.addIf(!slices.ContainsFunc(d.Spec.Versions, func(v definitionVersion) bool { return v.Name == name }),
			field.Invalid(field.NewPath("status", "storedVersions").Index(i), name, "must appear in spec.versions"))
	}
}
