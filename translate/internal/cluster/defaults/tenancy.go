package defaults

import (
	certificatesv1beta1 "k8s.io/api/certificates/v1beta1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/tfkube/tfkube/translate/internal/version"
)

var namespaceNameLabel = version.Since("1.21")

// Namespace labels a namespace with its name, if it has one yet.
func Namespace(namespace *corev1.Namespace, v version.Version) {
	if namespace.Name != "" && namespaceNameLabel.Has(v) {
		metav1.SetMetaDataLabel(&namespace.ObjectMeta, corev1.LabelMetadataName, namespace.Name)
	}
}

func limitRange(limits *corev1.LimitRange) {
	for i := range limits.Spec.Limits {
		item := &limits.Spec.Limits[i]
		roundUp(item.Max, item.Min, item.Default, item.DefaultRequest, item.MaxLimitRequestRatio)
		if item.Type == corev1.LimitTypeContainer {
			merge(&item.Default, item.Max)
			merge(&item.DefaultRequest, item.Default)
			merge(&item.DefaultRequest, item.Min)
		}
	}
}

func secret(secret *corev1.Secret) {
	fill(&secret.Type, corev1.SecretTypeOpaque)
	MergeStringData(secret)
}

// MergeStringData moves a Secret's stringData into its data.
func MergeStringData(secret *corev1.Secret) {
	for key, text := range secret.StringData {
		if secret.Data == nil {
			secret.Data = map[string][]byte{}
		}
		secret.Data[key] = []byte(text)
	}
	secret.StringData = nil
}

func binding(role *rbacv1.RoleRef, subjects []rbacv1.Subject) {
	fill(&role.APIGroup, rbacv1.GroupName)
	for i := range subjects {
		if kind := subjects[i].Kind; kind == rbacv1.UserKind || kind == rbacv1.GroupKind {
			fill(&subjects[i].APIGroup, rbacv1.GroupName)
		}
	}
}

func betaSigningRequest(spec *certificatesv1beta1.CertificateSigningRequestSpec) {
	list(&spec.Usages, certificatesv1beta1.UsageDigitalSignature, certificatesv1beta1.UsageKeyEncipherment)
	point(&spec.SignerName, certificatesv1beta1.LegacyUnknownSignerName)
}
