package registry

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var (
	preferenceKept = version.Since("1.22")
	policyDecides  = version.Since("1.23") // before that, the policy followed the families
)

var familyPolicyPath = field.NewPath("spec", "ipFamilyPolicy")

// families settles a service's IP families as a cluster does that has IPv4 alone.
func (a *allocator) families() {
	spec, decides := a.spec, policyDecides.Has(a.store.Version)
	if a.keepsFamilies() {
		return
	}
	// Such a service only names addresses that are managed elsewhere, of either family.
	unmanaged := spec.ClusterIP == corev1.ClusterIPNone && len(spec.Selector) == 0
	switch {
	case spec.IPFamilyPolicy != nil:
	case decides && a.was != nil && a.was.IPFamilyPolicy != nil:
		spec.IPFamilyPolicy = a.was.IPFamilyPolicy
	case unmanaged, !decides && max(len(spec.IPFamilies), len(spec.ClusterIPs)) == 2:
		spec.IPFamilyPolicy = new(corev1.IPFamilyPolicyRequireDualStack)
	default:
		spec.IPFamilyPolicy = new(corev1.IPFamilyPolicySingleStack)
	}
	spec.ClusterIPs = secondary(a, "cluster IP", "cluster IPs", func(s *corev1.ServiceSpec) []string { return s.ClusterIPs })
	spec.IPFamilies = secondary(a, "IP family", "IP families", func(s *corev1.ServiceSpec) []corev1.IPFamily { return s.IPFamilies })
	for i, ip := range spec.ClusterIPs {
		if i >= len(spec.IPFamilies) && isIPv6(ip) {
			a.refuse(field.NewPath("spec", "clusterIPs").Index(i), spec.ClusterIPs, "IPv6 is not configured on this cluster")
		}
	}
	if len(spec.IPFamilies) == 0 {
		spec.IPFamilies = []corev1.IPFamily{corev1.IPv4Protocol}
	}
	switch {
	case len(a.errs) > 0:
	case !unmanaged:
		a.refuseIPv6()
	case *spec.IPFamilyPolicy != corev1.IPFamilyPolicySingleStack:
		spec.IPFamilies = api.With(api.With(spec.IPFamilies, corev1.IPv4Protocol), corev1.IPv6Protocol)
	}
}

// keepsFamilies reports whether an update leaves alone families that need no second look: those of a
// service that only prefers two, or of an exported one whose address shows that its cluster has IPv6.
func (a *allocator) keepsFamilies() bool {
	spec, was := a.spec, a.was
	if was == nil || !ptr.Equal(spec.IPFamilyPolicy, was.IPFamilyPolicy) ||
		!slices.Equal(spec.ClusterIPs, was.ClusterIPs) || !slices.Equal(spec.IPFamilies, was.IPFamilies) {
		return false
	}
	prefers := ptr.Deref(spec.IPFamilyPolicy, "") == corev1.IPFamilyPolicyPreferDualStack
	return prefers && spec.Type == was.Type && preferenceKept.Has(a.store.Version) || slices.ContainsFunc(was.ClusterIPs, isIPv6)
}

func isIPv6(ip string) bool { return api.FamilyOf(ip) == corev1.IPv6Protocol }

// secondary returns a list of addresses or of families, whose second item comes and goes only with the policy.
func secondary[T comparable](a *allocator, one, many string, of func(*corev1.ServiceSpec) []T) []T {
	var was []T
	if a.was != nil {
		was = of(a.was)
	}
	now, policy := of(a.spec), a.spec.IPFamilyPolicy
	switch single := *policy == corev1.IPFamilyPolicySingleStack; {
	case single && len(now) == 2 && slices.Equal(now, was):
		return now[:1]
	case single && len(now) == 2:
		a.refuse(familyPolicyPath, policy, "must be 'RequireDualStack' or 'PreferDualStack' when multiple "+many+" are specified")
	case !single && len(now) == 1 && len(was) == 2 && policyDecides.Has(a.store.Version):
		a.refuse(familyPolicyPath, policy, "must be 'SingleStack' to release the secondary "+one)
	}
	return now
}

func (a *allocator) refuseIPv6() {
	if *a.spec.IPFamilyPolicy == corev1.IPFamilyPolicyRequireDualStack {
		a.refuse(familyPolicyPath, a.spec.IPFamilyPolicy, "this cluster is not configured for dual-stack services")
	}
	if i := slices.Index(a.spec.IPFamilies, corev1.IPv6Protocol); i >= 0 {
		a.refuse(field.NewPath("spec", "ipFamilies").Index(i), corev1.IPv6Protocol, "not configured on this cluster")
	}
}
