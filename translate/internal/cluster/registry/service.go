package registry

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var (
	clusterIPLists     = version.Since("1.20")
	typeChangeClears   = version.Since("1.20")
	ipFamilies         = version.Since("1.21")
	allocationsPersist = version.Since("1.22")
)

func service(s *store.Store, service, old *corev1.Service) field.ErrorList {
	spec, v := &service.Spec, s.Version
	var was *corev1.ServiceSpec
	if old != nil {
		was = &old.Spec
		if allocationsPersist.Has(v) {
			keepAllocations(spec, was)
		}
		if spec.Type != corev1.ServiceTypeLoadBalancer {
			service.Status = corev1.ServiceStatus{}
		}
	}
	if clusterIPLists.Has(v) {
		alignClusterIPs(spec, was)
	}
	if len(spec.ClusterIPs) > 1 && !ipFamilies.Has(v) {
		spec.ClusterIPs = spec.ClusterIPs[:1]
	}
	if was != nil {
		clearWhatTheTypeLost(spec, was, v)
	}
	a := allocator{store: s, key: store.KeyFor[*corev1.Service](service.Namespace, service.Name), spec: spec, was: was}
	return a.allocate()
}

func hasClusterIP(spec *corev1.ServiceSpec) bool { return spec.Type != corev1.ServiceTypeExternalName }

func hasNodePorts(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer
}

func getsNodePorts(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeNodePort || hasNodePorts(spec) && ptr.Deref(spec.AllocateLoadBalancerNodePorts, true)
}

func usesNodePort(spec *corev1.ServiceSpec, number int32) bool {
	return slices.ContainsFunc(spec.Ports, func(port corev1.ServicePort) bool { return port.NodePort == number })
}

// keepAllocations lets an update leave out what the server allocated. Node ports follow their port's name.
func keepAllocations(spec, was *corev1.ServiceSpec) {
	if hasClusterIP(spec) && hasClusterIP(was) {
		if spec.ClusterIP == "" {
			spec.ClusterIP = was.ClusterIP
		}
		if len(spec.ClusterIPs) == 0 {
			spec.ClusterIPs = was.ClusterIPs
		}
	}
	if hasNodePorts(spec) && hasNodePorts(was) {
		requested := spec.DeepCopy()
		for i, port := range spec.Ports {
			j := slices.IndexFunc(was.Ports, func(old corev1.ServicePort) bool { return old.Name == port.Name })
			if port.NodePort == 0 && j >= 0 && !usesNodePort(requested, was.Ports[j].NodePort) {
				spec.Ports[i].NodePort = was.Ports[j].NodePort
			}
		}
	}
	if api.HasHealthCheck(spec) && api.HasHealthCheck(was) && spec.HealthCheckNodePort == 0 {
		spec.HealthCheckNodePort = was.HealthCheckNodePort
	}
}

// alignClusterIPs serves the clients that know clusterIP and not clusterIPs.
func alignClusterIPs(spec, was *corev1.ServiceSpec) {
	switch {
	case spec.ClusterIP != "" && len(spec.ClusterIPs) == 0 && (was == nil || spec.ClusterIP != was.ClusterIP):
		spec.ClusterIPs = []string{spec.ClusterIP}
	case was == nil:
	case spec.ClusterIP == was.ClusterIP:
		if len(spec.ClusterIPs) == 0 {
			spec.ClusterIPs = was.ClusterIPs
		}
	case !slices.Equal(spec.ClusterIPs, was.ClusterIPs):
	case spec.ClusterIP == "":
		spec.ClusterIPs = nil
	default:
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
}

// clearWhatTheTypeLost drops the fields that the old type needed and the new one forbids,
// unless the same request changes them.
func clearWhatTheTypeLost(spec, was *corev1.ServiceSpec, v version.Version) {
	lost := func(has func(*corev1.ServiceSpec) bool) bool { return has(was) && !has(spec) }
	if lost(func(s *corev1.ServiceSpec) bool { return api.ReachedFromOutside(s, v) }) && spec.ExternalTrafficPolicy == was.ExternalTrafficPolicy {
		spec.ExternalTrafficPolicy = ""
	}
	if lost(api.HasHealthCheck) && spec.HealthCheckNodePort == was.HealthCheckNodePort {
		spec.HealthCheckNodePort = 0
	}
	if !typeChangeClears.Has(v) {
		return
	}
	if lost(hasClusterIP) {
		if spec.ClusterIP == was.ClusterIP && slices.Equal(spec.ClusterIPs, was.ClusterIPs) {
			spec.ClusterIP, spec.ClusterIPs = "", nil
		}
		if slices.Equal(spec.IPFamilies, was.IPFamilies) {
			spec.IPFamilies = nil
		}
		if ptr.Equal(spec.IPFamilyPolicy, was.IPFamilyPolicy) {
			spec.IPFamilyPolicy = nil
		}
	}
	asksForNewPort := func(port corev1.ServicePort) bool { return port.NodePort != 0 && !usesNodePort(was, port.NodePort) }
	if lost(hasNodePorts) && !slices.ContainsFunc(spec.Ports, asksForNewPort) {
		for i := range spec.Ports {
			spec.Ports[i].NodePort = 0
		}
	}
	if lost(func(s *corev1.ServiceSpec) bool { return s.Type == corev1.ServiceTypeLoadBalancer }) {
		if ptr.Equal(spec.AllocateLoadBalancerNodePorts, was.AllocateLoadBalancerNodePorts) {
			spec.AllocateLoadBalancerNodePorts = nil
		}
		if ptr.Equal(spec.LoadBalancerClass, was.LoadBalancerClass) {
			spec.LoadBalancerClass = nil
		}
	}
}
