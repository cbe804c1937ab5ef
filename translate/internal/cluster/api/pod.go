package api

import (
	"iter"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/version"
)

// Containers yields a pod's init containers, then its containers.
func Containers(spec *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for _, list := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}

// IsSidecar reports whether an init container keeps running.
func IsSidecar(c *corev1.Container) bool {
	return c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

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

// QOSClass returns the quality of service that a pod's resources earn it.
func QOSClass(spec *corev1.PodSpec) corev1.PodQOSClass {
	some, guaranteed := false, true
	weigh := func(r *corev1.ResourceRequirements) {
		for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
			request, limit := r.Requests[name], r.Limits[name]
			some = some || request.Sign() > 0 || limit.Sign() > 0
			guaranteed = guaranteed && limit.Sign() > 0 && limit.Cmp(request) == 0
		}
	}
	if own := spec.Resources; own != nil && len(own.Requests)+len(own.Limits) > 0 {
		weigh(own)
	} else {
		for c := range Containers(spec) {
			weigh(&c.Resources)
		}
	}
	switch {
	case !some:
		return corev1.PodQOSBestEffort
	case guaranteed:
		return corev1.PodQOSGuaranteed
	}
	return corev1.PodQOSBurstable
}

// The names of the two objects that every namespace is given.
const (
	DefaultAccount  = "default"
	RootCAConfigMap = "kube-root-ca.crt"
)

// ClassOf returns the storage class that a claim names, in the old way or the new, or nil.
func ClassOf(claim *corev1.PersistentVolumeClaim) *string {
	if name, ok := claim.Annotations[corev1.BetaStorageClassAnnotation]; ok {
		return &name
	}
	return claim.Spec.StorageClassName
}

// Names returns the names in a list of resources, in order.
func Names(amounts corev1.ResourceList) []corev1.ResourceName {
	return slices.Sorted(maps.Keys(amounts))
}

// AffinityTerms returns every term of a pod's affinity and anti-affinity to other pods.
func AffinityTerms(spec *corev1.PodSpec) (terms []corev1.PodAffinityTerm) {
	if spec.Affinity == nil {
		return nil
	}
	for _, affinity := range []*corev1.PodAffinity{spec.Affinity.PodAffinity, (*corev1.PodAffinity)(spec.Affinity.PodAntiAffinity)} {
		if affinity != nil {
			terms = append(terms, affinity.RequiredDuringSchedulingIgnoredDuringExecution...)
			for _, weighted := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
				terms = append(terms, weighted.PodAffinityTerm)
			}
		}
	}
	return terms
}

var prefixedJobLabels = version.Since("1.27")

// JobLabels returns the labels by which a server of version v ties a job to its pods.
func JobLabels(job *batchv1.Job, v version.Version) map[string]string {
	labels := map[string]string{"controller-uid": string(job.UID), "job-name": job.Name}
	if prefixedJobLabels.Has(v) {
		labels[batchv1.ControllerUidLabel], labels[batchv1.JobNameLabel] = string(job.UID), job.Name
	}
	return labels
}
