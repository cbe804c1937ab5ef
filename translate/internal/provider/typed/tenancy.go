package typed

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	policyv1beta1 "k8s.io/api/policy/v1beta1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/value"
)

func namespace() *kind {
	return &kind{
		api:       api(corev1.SchemeGroupVersion, "Namespace"),
		dataRules: []mapper.Rule{{Name: "an empty spec reads as no block", Do: mapper.HideEmpty[corev1.Namespace]("spec")}},
	}
}

func limitRange() *kind {
	return &kind{
		api: api(corev1.SchemeGroupVersion, "LimitRange"),
		rules: []mapper.Rule{
			{Name: "an empty spec reads as no block", Do: mapper.HideEmpty[corev1.LimitRange]("spec")},
			{Name: "an empty limit crashes", Do: mapper.OnEmpty[corev1.LimitRangeSpec](mapper.Crash, "limit")},
			{Name: "containers must stay below these", Do: mapper.Ceiling[corev1.LimitRangeItem]("default", "max", "max_limit_request_ratio")},
			{Name: "a pod has no default request", Do: mapper.AfterSend(dropPodRequests)},
		},
		update: []step{wholeSpec()},
	}
}

// dropPodRequests refuses default requests for a pod on create, and leaves them out of an update.
func dropPodRequests(spec *corev1.LimitRangeSpec, s mapper.Scope) error {
	for i := range spec.Limits {
		limit := &spec.Limits[i]
		switch {
		case limit.Type != corev1.LimitTypePod || len(limit.DefaultRequest) == 0:
		case s.State == nil:
			return &resource.Error{
				Summary:   fmt.Sprintf("limit.%d.default_request cannot be set for Pod limit", i),
				Attribute: value.PathOf("limit", i, "default_request"),
			}
		default:
			limit.DefaultRequest = nil
		}
	}
	return nil
}

func resourceQuota() *kind {
	return &kind{
		api: api(corev1.SchemeGroupVersion, "ResourceQuota"),
		rules: []mapper.Rule{
			{Name: "an empty spec crashes", Do: mapper.OnEmpty[corev1.ResourceQuota](mapper.Crash, "spec")},
			{Name: "an empty scope selector crashes", Do: mapper.OnEmpty[corev1.ResourceQuotaSpec](mapper.Crash, "scope_selector")},
			{Name: "usage must stay below the quota", Do: mapper.Ceiling[corev1.ResourceQuotaSpec]("hard")},
			{Name: "scope values have the default hash", Do: mapper.TypedHash[corev1.ScopedResourceSelectorRequirement]("values")},
			{Name: "only one scope expression can be read", In: between("2.3.0", "2.10.0"), Do: mapper.ReadCrashes("a scope_selector that has several expressions",
				func(selector *corev1.ScopeSelector) bool { return len(selector.MatchExpressions) > 1 })},
		},
		update: []step{wholeSpec()},
	}
}

func priorityClass() *kind {
	return &kind{
		api:    api(schedulingv1.SchemeGroupVersion, "PriorityClass"),
		rules:  []mapper.Rule{{Name: "a class always has a preemption policy", Do: mapper.SendEmpty[schedulingv1.PriorityClass]("preemption_policy")}},
		update: []step{{name: "each changed field is sent", do: changed("description", "global_default", "preemption_policy")}},
	}
}

func runtimeClass() *kind { return &kind{api: api(nodev1.SchemeGroupVersion, "RuntimeClass")} }

func disruptionBudget() *kind {
	return &kind{api: api(policyv1.SchemeGroupVersion, "PodDisruptionBudget")}
}

func betaDisruptionBudget() *kind {
	return &kind{api: api(policyv1beta1.SchemeGroupVersion, "PodDisruptionBudget")}
}
