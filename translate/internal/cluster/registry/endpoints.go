package registry

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/version"
)

var endpointsRepacked = version.Before("1.20")

// repack regroups subsets so that ports served by the same addresses share one. A real
// server orders the ports and the subsets by a hash; here they keep the order of the request.
func repack(subsets []corev1.EndpointSubset) []corev1.EndpointSubset {
	var byPort []corev1.EndpointSubset
	portIndex := map[string]int{}
	for _, subset := range subsets {
		groups := slices.Collect(slices.Chunk(subset.Ports, 1))
		if groups == nil {
			groups = append(groups, nil)
		}
		for _, ports := range groups {
			i := indexOf(portIndex, ports, &byPort)
			byPort[i].Ports = ports
			byPort[i].Addresses = append(byPort[i].Addresses, subset.Addresses...)
			byPort[i].NotReadyAddresses = append(byPort[i].NotReadyAddresses, subset.NotReadyAddresses...)
		}
	}
	var packed []corev1.EndpointSubset
	addressIndex := map[string]int{}
	for _, subset := range byPort {
		notReady := distinct(subset.NotReadyAddresses)
		ready := slices.DeleteFunc(distinct(subset.Addresses), func(a corev1.EndpointAddress) bool {
			_, found := slices.BinarySearchFunc(notReady, a, compareIPs)
			return found
		})
		i := indexOf(addressIndex, [][]string{ips(ready), ips(notReady)}, &packed)
		packed[i] = corev1.EndpointSubset{Addresses: ready, NotReadyAddresses: notReady, Ports: append(packed[i].Ports, subset.Ports...)}
	}
	return packed
}

// indexOf returns the place of the subset for key, and adds one if the key is new.
func indexOf(index map[string]int, key any, subsets *[]corev1.EndpointSubset) int {
	text := fmt.Sprint(key)
	if _, ok := index[text]; !ok {
		index[text] = len(*subsets)
		*subsets = append(*subsets, corev1.EndpointSubset{})
	}
	return index[text]
}

func compareIPs(a, b corev1.EndpointAddress) int { return cmp.Compare(a.IP, b.IP) }

func distinct(addresses []corev1.EndpointAddress) []corev1.EndpointAddress {
	slices.SortStableFunc(addresses, compareIPs)
	return slices.CompactFunc(addresses, func(a, b corev1.EndpointAddress) bool { return a.IP == b.IP })
}

func ips(addresses []corev1.EndpointAddress) (ips []string) {
	for _, address := range addresses {
		ips = append(ips, address.IP)
	}
	return ips
}
