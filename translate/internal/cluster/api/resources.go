package api

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Requests selects a container's requests for [Total].
func Requests(r *corev1.ResourceRequirements) corev1.ResourceList { return r.Requests }

// Limits selects a container's limits for [Total].
func Limits(r *corev1.ResourceRequirements) corev1.ResourceList { return r.Limits }

// Total returns the most that a pod's containers need at any one time. Init
// containers run one after another, except that sidecars keep running.
func Total(spec *corev1.PodSpec, of func(*corev1.ResourceRequirements) corev1.ResourceList) corev1.ResourceList {
	running, peak := corev1.ResourceList{}, corev1.ResourceList{}
	raisePeak := func(need corev1.ResourceList) {
		for name, amount := range need {
			if most, ok := peak[name]; !ok || amount.Cmp(most) > 0 {
				peak[name] = amount.DeepCopy()
			}
		}
	}
	for i := range spec.InitContainers {
		c, need := &spec.InitContainers[i], running
		if !IsSidecar(c) {
			need = running.DeepCopy()
		}
		Add(need, of(&c.Resources), 1)
		raisePeak(need)
	}
	for i := range spec.Containers {
		Add(running, of(&spec.Containers[i].Resources), 1)
	}
	raisePeak(running)
	return peak
}

// Add adds a multiple of each amount to sum.
func Add(sum, amounts corev1.ResourceList, times int64) {
	for name, amount := range amounts {
		total, part := sum[name].DeepCopy(), amount.DeepCopy()
		part.Mul(times)
		total.Add(part)
		sum[name] = total
	}
}

// Names returns the names in a list of resources, in order.
func Names(amounts corev1.ResourceList) []corev1.ResourceName {
	return slices.Sorted(maps.Keys(amounts))
}
