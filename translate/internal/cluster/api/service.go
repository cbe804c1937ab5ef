package api

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/version"
)

var externalIPsHaveTrafficPolicy = version.Since("1.29")

// ReachedFromOutside reports whether a service has an external traffic policy on a server of version v.
func ReachedFromOutside(spec *corev1.ServiceSpec, v version.Version) bool {
	return spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer ||
		spec.Type == corev1.ServiceTypeClusterIP && len(spec.ExternalIPs) > 0 && externalIPsHaveTrafficPolicy.Has(v)
}

// HasHealthCheck reports whether a service has a node port at which its load balancer looks for pods.
func HasHealthCheck(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeLoadBalancer && spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}
