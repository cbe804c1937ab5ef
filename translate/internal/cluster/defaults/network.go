package defaults

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	extensionsv1beta1 "k8s.io/api/extensions/v1beta1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var (
	externalNameHasNoTrafficPolicy = version.Since("1.24")
	ingressParametersHaveScope     = version.Since("1.22")
)

func service(spec *corev1.ServiceSpec, v version.Version) {
	fill(&spec.Type, corev1.ServiceTypeClusterIP)
	fill(&spec.SessionAffinity, corev1.ServiceAffinityNone)
	switch spec.SessionAffinity {
	case corev1.ServiceAffinityNone:
		spec.SessionAffinityConfig = nil
	case corev1.ServiceAffinityClientIP:
		config := point(&spec.SessionAffinityConfig, corev1.SessionAffinityConfig{})
		point(&point(&config.ClientIP, corev1.ClientIPConfig{}).TimeoutSeconds, corev1.DefaultClientIPServiceAffinitySeconds)
	}
	for i := range spec.Ports {
		port := &spec.Ports[i]
		fill(&port.Protocol, corev1.ProtocolTCP)
		if port.TargetPort == intstr.FromInt32(0) || port.TargetPort == intstr.FromString("") {
			port.TargetPort = intstr.FromInt32(port.Port)
		}
	}
	if api.ReachedFromOutside(spec, v) {
		fill(&spec.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster)
	}
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		point(&spec.AllocateLoadBalancerNodePorts, true)
	}
	policy := *point(&spec.InternalTrafficPolicy, corev1.ServiceInternalTrafficPolicyCluster)
	valid := policy == corev1.ServiceInternalTrafficPolicyCluster || policy == corev1.ServiceInternalTrafficPolicyLocal
	if valid && spec.Type == corev1.ServiceTypeExternalName && externalNameHasNoTrafficPolicy.Has(v) {
		spec.InternalTrafficPolicy = nil
	}
}

func endpoints(endpoints *corev1.Endpoints) {
	for _, subset := range endpoints.Subsets {
		for i := range subset.Ports {
			fill(&subset.Ports[i].Protocol, corev1.ProtocolTCP)
		}
	}
}

func endpointSlice(slice *discoveryv1.EndpointSlice) {
	for i := range slice.Endpoints {
		slice.Endpoints[i].DeprecatedTopology = nil // it can only be written through the beta API
	}
	for i := range slice.Ports {
		point(&slice.Ports[i].Name, "")
		point(&slice.Ports[i].Protocol, corev1.ProtocolTCP)
	}
}

func betaIngress(ingress *extensionsv1beta1.Ingress) {
	for _, rule := range ingress.Spec.Rules {
		if rule.HTTP != nil {
			for i := range rule.HTTP.Paths {
				point(&rule.HTTP.Paths[i].PathType, extensionsv1beta1.PathTypeImplementationSpecific)
			}
		}
	}
}

func ingressClass(class *networkingv1.IngressClass, v version.Version) {
	switch parameters := class.Spec.Parameters; {
	case parameters == nil:
	case ingressParametersHaveScope.Has(v):
		point(&parameters.Scope, networkingv1.IngressClassParametersReferenceScopeCluster)
	default:
		parameters.Scope, parameters.Namespace = nil, nil
	}
}

func networkPolicy(spec *networkingv1.NetworkPolicySpec) {
	protocols := func(ports []networkingv1.NetworkPolicyPort) {
		for i := range ports {
			point(&ports[i].Protocol, corev1.ProtocolTCP)
		}
	}
	for _, rule := range spec.Ingress {
		protocols(rule.Ports)
	}
	for _, rule := range spec.Egress {
		protocols(rule.Ports)
	}
	if len(spec.Egress) > 0 {
		list(&spec.PolicyTypes, networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress)
	}
	list(&spec.PolicyTypes, networkingv1.PolicyTypeIngress)
}
