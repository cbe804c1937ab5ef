package quota

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

func count(n int) resource.Quantity { return *resource.NewQuantity(int64(n), resource.DecimalSI) }

// charge returns what obj uses of the resources that a quota limits.
func (l *Ledger) charge(quota *corev1.ResourceQuotaSpec, obj kube.Object) corev1.ResourceList {
	pod, isPod := obj.(*corev1.Pod)
	if scoped := len(quota.Scopes) > 0 || quota.ScopeSelector != nil; scoped && (!isPod || !inScope(quota, pod)) {
		return corev1.ResourceList{}
	}
	usage := usageOf(obj)
	if plural := l.plural(obj); plural != "" {
		usage[corev1.ResourceName("count/"+plural)] = count(1)
		if !isPod {
			usage[corev1.ResourceName(plural)] = count(1) // the older name, which a few core kinds have
		}
	}
	maps.DeleteFunc(usage, func(name corev1.ResourceName, _ resource.Quantity) bool {
		_, limited := quota.Hard[name]
		return !limited
	})
	return usage
}

// plural returns the name under which objects of a kind are counted, such as deployments.apps.
func (l *Ledger) plural(obj kube.Object) string {
	gvk := obj.GetObjectKind().GroupVersionKind()
	if kind := kube.Lookup(gvk); kind != nil {
		return kind.GroupResource().String()
	}
	for _, definition := range l.store.Tagged(store.Defines(gvk.GroupKind())) {
		return definition.Key.Name
	}
	return ""
}

func usageOf(obj kube.Object) corev1.ResourceList {
	usage := corev1.ResourceList{}
	switch obj := obj.(type) {
	case *corev1.Pod:
		if phase := obj.Status.Phase; phase != corev1.PodSucceeded && phase != corev1.PodFailed {
			usage = podUsage(&obj.Spec)
		}
	case *corev1.Service:
		nodePorts := 0
		for _, port := range obj.Spec.Ports {
			if port.NodePort != 0 {
				nodePorts++
			}
		}
		usage[corev1.ResourceServicesNodePorts] = count(nodePorts)
		if obj.Spec.Type == corev1.ServiceTypeLoadBalancer {
			usage[corev1.ResourceServicesLoadBalancers] = count(1)
		}
	case *corev1.PersistentVolumeClaim:
		size := obj.Spec.Resources.Requests.Storage().DeepCopy()
		size.RoundUp(0)
		usage[corev1.ResourceRequestsStorage] = size
		if class := ptr.Deref(api.ClassOf(obj), ""); class != "" {
			prefix := corev1.ResourceName(class + ".storageclass.storage.k8s.io/")
			usage[prefix+corev1.ResourceRequestsStorage], usage[prefix+corev1.ResourcePersistentVolumeClaims] = size, count(1)
		}
	}
	return usage
}

func podUsage(spec *corev1.PodSpec) corev1.ResourceList {
	requests, limits := api.Total(spec, api.Requests), api.Total(spec, api.Limits)
	if own := spec.Resources; own != nil {
		maps.Copy(requests, own.Requests)
		maps.Copy(limits, own.Limits)
	}
	api.Add(requests, spec.Overhead, 1)
	for name, amount := range spec.Overhead {
		if _, limited := limits[name]; limited {
			api.Add(limits, corev1.ResourceList{name: amount}, 1)
		}
	}
	usage := compute(requests, limits)
	usage[corev1.ResourcePods] = count(1)
	return usage
}

// compute names requests and limits as a quota does.
func compute(requests, limits corev1.ResourceList) corev1.ResourceList {
	usage := corev1.ResourceList{}
	for name, amount := range requests {
		usage["requests."+name] = amount
		if !strings.Contains(string(name), "/") {
			usage[name] = amount
		}
	}
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage} {
		if amount, set := limits[name]; set {
			usage["limits."+name] = amount
		}
	}
	return usage
}

func inScope(quota *corev1.ResourceQuotaSpec, pod *corev1.Pod) bool {
	for _, scope := range quota.Scopes {
		if !meets(&pod.Spec, corev1.ScopedResourceSelectorRequirement{ScopeName: scope, Operator: corev1.ScopeSelectorOpExists}) {
			return false
		}
	}
	for _, requirement := range ptr.Deref(quota.ScopeSelector, corev1.ScopeSelector{}).MatchExpressions {
		if !meets(&pod.Spec, requirement) {
			return false
		}
	}
	return true
}

func meets(pod *corev1.PodSpec, requirement corev1.ScopedResourceSelectorRequirement) bool {
	switch scope := requirement.ScopeName; scope {
	case corev1.ResourceQuotaScopeTerminating, corev1.ResourceQuotaScopeNotTerminating:
		return (pod.ActiveDeadlineSeconds != nil) == (scope == corev1.ResourceQuotaScopeTerminating)
	case corev1.ResourceQuotaScopeBestEffort, corev1.ResourceQuotaScopeNotBestEffort:
		return (api.QOSClass(pod) == corev1.PodQOSBestEffort) == (scope == corev1.ResourceQuotaScopeBestEffort)
	case corev1.ResourceQuotaScopeCrossNamespacePodAffinity:
		return slices.ContainsFunc(api.AffinityTerms(pod), func(term corev1.PodAffinityTerm) bool {
			return len(term.Namespaces) > 0 || term.NamespaceSelector != nil
		})
	case corev1.ResourceQuotaScopePriorityClass:
		switch op := requirement.Operator; op {
		case corev1.ScopeSelectorOpIn, corev1.ScopeSelectorOpNotIn:
			return slices.Contains(requirement.Values, pod.PriorityClassName) == (op == corev1.ScopeSelectorOpIn)
		default:
			return (pod.PriorityClassName != "") == (op == corev1.ScopeSelectorOpExists)
		}
	}
	return false
}
