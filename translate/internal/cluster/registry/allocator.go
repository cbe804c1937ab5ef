package registry

import (
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/invent"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
)

// allocator gives one service its addresses and ports. What is in use is read
// from the stored services, so a refused write has nothing to give back.
type allocator struct {
	store     *store.Store
	key       store.Key
	spec, was *corev1.ServiceSpec
	errs      field.ErrorList
}

func (a *allocator) allocate() field.ErrorList {
	if hasClusterIP(a.spec) && ipFamilies.Has(a.store.Version) {
		a.families()
	}
	if hasClusterIP(a.spec) && len(a.errs) == 0 {
		a.clusterIP()
	}
	if hasNodePorts(a.spec) {
		a.nodePorts()
	}
	if api.HasHealthCheck(a.spec) {
		a.nodePort(&a.spec.HealthCheckNodePort, field.NewPath("spec", "healthCheckNodePort"))
	}
	return a.errs
}

func (a *allocator) refuse(path *field.Path, requested any, detail string) {
	a.errs = append(a.errs, field.Invalid(path, requested, detail))
}

// conflicts reports whether another service asked for the same thing. One that was merely
// handed it does not count, since a real cluster would have handed out something else.
func (a *allocator) conflicts(tag store.Tag, text string) bool {
	holders := slices.DeleteFunc(a.store.Tagged(tag), func(holder *store.Entry) bool { return holder.Key == a.key })
	return len(holders) > 0 && !a.store.Invent.Issued(text)
}

// clusterIP takes any IPv4 address that is asked for to be in the cluster's range, which it cannot know.
func (a *allocator) clusterIP() {
	spec, lists := a.spec, clusterIPLists.Has(a.store.Version)
	path, requested := field.NewPath("spec", "clusterIP"), any(spec.ClusterIP)
	if lists {
		path, requested = field.NewPath("spec", "clusterIPs"), spec.ClusterIPs
	}
	switch {
	case a.was != nil && hasClusterIP(a.was): // it cannot change
	case spec.ClusterIP != "":
		refuse := func(detail string) {
			if lists {
				detail = fmt.Sprintf("failed to allocate IP %s: %s", spec.ClusterIP, detail)
			}
			a.refuse(path, requested, detail)
		}
		if isIPv6(spec.ClusterIP) {
			refuse("provided IP is not in the valid range")
		} else if a.conflicts(store.HoldsIP(spec.ClusterIP), spec.ClusterIP) {
			refuse("provided IP is already allocated")
		}
	case len(spec.ClusterIPs) == 0:
		ip, ok := a.store.Invent.ClusterIP(func(ip string) bool { return a.store.Has(store.HoldsIP(ip)) })
		if !ok {
			a.refuse(path, requested, "failed to allocate a serviceIP: range is full")
		}
		spec.ClusterIP = ip
		if lists {
			spec.ClusterIPs = []string{ip}
		}
	}
}

func (a *allocator) nodePorts() {
	ports := a.spec.Ports
	for i := range ports {
		port := &ports[i]
		if port.NodePort == 0 && !getsNodePorts(a.spec) {
			continue
		}
		// On a create, one port number has one node port for all its protocols.
		twin := slices.IndexFunc(ports, func(other corev1.ServicePort) bool { return other.Port == port.Port && other.NodePort != 0 })
		if port.NodePort == 0 && twin >= 0 && a.was == nil {
			port.NodePort = ports[twin].NodePort
			continue
		}
		path := field.NewPath("spec", "ports").Index(i).Child("nodePort")
		first := slices.IndexFunc(ports, func(other corev1.ServicePort) bool { return other.NodePort == port.NodePort })
		if port.NodePort != 0 && a.was == nil && ports[first].Port != port.Port {
			a.refuse(path, port.NodePort, portTaken)
			continue
		}
		a.nodePort(&port.NodePort, path)
	}
}

const portTaken = "provided port is already allocated"

func (a *allocator) nodePort(number *int32, path *field.Path) {
	switch {
	case *number == 0:
		free, ok := a.store.Invent.NodePort(func(port int32) bool {
			return a.store.Has(store.HoldsNodePort(port)) || usesNodePort(a.spec, port) || port == a.spec.HealthCheckNodePort
		})
		*number = free
		if !ok {
			a.refuse(path, 0, "failed to allocate a nodePort: range is full")
		}
	case a.was != nil && (usesNodePort(a.was, *number) || *number == a.was.HealthCheckNodePort):
	case *number < invent.FirstNodePort || *number > invent.LastNodePort:
		a.refuse(path, *number, fmt.Sprintf("provided port is not in the valid range. The range of valid ports is %d-%d", invent.FirstNodePort, invent.LastNodePort))
	case a.conflicts(store.HoldsNodePort(*number), strconv.Itoa(int(*number))):
		a.refuse(path, *number, portTaken)
	}
}
