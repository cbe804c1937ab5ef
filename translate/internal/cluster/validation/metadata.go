package validation

import (
	"k8s.io/apimachinery/pkg/api/validate/content"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/tfkube/tfkube/translate/internal/kube"
)

func metadata(at cursor, obj, _ kube.Object) {
	gvk := obj.GetObjectKind().GroupVersionKind()
	namespaced, name := obj.GetNamespace() != "", apivalidation.NameIsDNSSubdomain
	if kind := kube.Lookup(gvk); kind != nil {
		name = nameRule(kind.Kind)
	}
	at.library(func(path *field.Path) field.ErrorList {
		return apivalidation.ValidateObjectMetaAccessor(obj, namespaced, name, path)
	})
}

func nameRule(kind string) apivalidation.ValidateNameFunc {
	switch kind {
	case "Namespace":
		return apivalidation.NameIsDNSLabel
	case "Service":
		return apivalidation.NameIsDNS1035Label
	case "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "PodDisruptionBudget",
		"CertificateSigningRequest", "APIService", "CSIDriver":
		return pathSegmentName
	}
	return apivalidation.NameIsDNSSubdomain
}

func pathSegmentName(name string, prefix bool) []string {
	if prefix {
		return content.IsPathSegmentPrefix(name)
	}
	return content.IsPathSegmentName(name)
}

func labels(at cursor, set map[string]string) {
	at.library(func(path *field.Path) field.ErrorList { return metavalidation.ValidateLabels(set, path) })
}
