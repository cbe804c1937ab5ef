package api

import (
	corev1 "k8s.io/api/core/v1"
	netutils "k8s.io/utils/net"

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

// FamilyOf returns the family of an address, and nothing for any other text.
func FamilyOf(ip string) corev1.IPFamily {
	switch netutils.IPFamilyOfString(ip) {
	case netutils.IPv4:
		return corev1.IPv4Protocol
	case netutils.IPv6:
		return corev1.IPv6Protocol
	}
	return ""
}
