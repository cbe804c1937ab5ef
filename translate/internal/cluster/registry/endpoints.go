package registry

import (
	"bytes"
	"cmp"
	"crypto/md5"
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/version"
)

var endpointsRepacked = version.Before("1.20")

// repack regroups subsets so that ports served by the same addresses share one.
func repack(subsets []corev1.EndpointSubset) []corev1.EndpointSubset {
	var byPort []corev1.EndpointSubset
	portIndex := map[string]int{}
	described := map[string]corev1.EndpointAddress{} // an address keeps the details of its first mention
	for _, subset := range subsets {
		for _, addresses := range [][]corev1.EndpointAddress{subset.Addresses, subset.NotReadyAddresses} {
			for i, address := range addresses {
				if first, ok := described[address.IP]; ok {
					addresses[i] = first
				}
				described[address.IP] = addresses[i]
			}
		}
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
	for _, subset := range packed {
		sortByHash(subset.Ports)
	}
	sortByHash(packed)
	return packed
}

// sortByHash gives a list the server's order, which is that of the MD5 of each item's dump.
func sortByHash[T any](items []T) {
	hash := func(item T) []byte {
		sum := md5.Sum([]byte(dump(reflect.ValueOf(item), true)))
		return sum[:]
	}
	slices.SortStableFunc(items, func(a, b T) int { return bytes.Compare(hash(a), hash(b)) })
}

// dump spells a value as the server does to hash it, with the names of its own types.
func dump(v reflect.Value, typed bool) (text string) {
	if typed {
		text = "(" + strings.Replace(v.Type().String(), "v1.", "core.", 1) + ")"
	}
	var parts []string
	switch kind := v.Kind(); {
	case (kind == reflect.Pointer || kind == reflect.Slice) && v.IsNil(), kind == reflect.Slice && v.Len() == 0:
		return text + "<nil>"
	case kind == reflect.Pointer:
		return text + dump(v.Elem(), false)
	case kind == reflect.Slice:
		for _, item := range v.Seq2() {
			parts = append(parts, dump(item, false))
		}
		return text + "[" + strings.Join(parts, " ") + "]"
	case kind == reflect.Struct:
		for f, member := range v.Fields() {
			parts = append(parts, f.Name+":"+dump(member, true))
		}
		return text + "{" + strings.Join(parts, " ") + "}"
	}
	return text + fmt.Sprint(v)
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
