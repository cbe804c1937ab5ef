package validation

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func quotaResourceName(text string) []string {
	unknown := !strings.Contains(text, "/") && !isQuotaResource(corev1.ResourceName(text))
	return append(resourceName(text), faultIf(unknown, "must be a standard resource for quota")...)
}

func quota(root cursor, q, old *corev1.ResourceQuota) {
	at, spec := root.to("spec"), &q.Spec
	for _, name := range sortedKeys(spec.Hard) {
		at := at.to("hard").key(string(name))
		at.is(string(name), quotaResourceName)
		resourceAmount(at, name, spec.Hard[name])
	}
	quotaScopes(at.to("scopes"), at.to("scopes"), spec.Scopes, spec.Hard)
	var selected []corev1.ResourceQuotaScope
	at = at.to("scopeSelector.matchExpressions")
	for _, r := range deref(spec.ScopeSelector).MatchExpressions {
		selected = append(selected, r.ScopeName)
		valueless := []corev1.ResourceQuotaScope{"BestEffort", "NotBestEffort", "Terminating", "NotTerminating", "CrossNamespacePodAffinity"}
		if slices.Contains(valueless, r.ScopeName) && r.Operator != corev1.ScopeSelectorOpExists {
			at.to("operator").invalid(r.Operator, "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, "+
				"ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity")
		}
		switch r.Operator {
		case corev1.ScopeSelectorOpIn, corev1.ScopeSelectorOpNotIn:
			at.to("values").missingIf(len(r.Values) == 0, "must be at least one value when `operator` is 'In' or 'NotIn' for scope selector")
		case corev1.ScopeSelectorOpExists, corev1.ScopeSelectorOpDoesNotExist:
			at.to("values").invalid(r.Values, faultIf(len(r.Values) > 0, "must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector")...)
		default:
			at.to("operator").invalid(r.Operator, "not a valid selector operator")
		}
	}
	quotaScopes(at, at.to("scopeName"), selected, spec.Hard)
	if old != nil && !slices.Equal(scopeSet(spec.Scopes), scopeSet(old.Spec.Scopes)) {
		root.to("spec.scopes").invalid(spec.Scopes, immutableDetail)
	}
}

func scopeSet(scopes []corev1.ResourceQuotaScope) []corev1.ResourceQuotaScope {
	return slices.Compact(slices.Sorted(slices.Values(scopes)))
}

func quotaScopes(at, nameAt cursor, scopes []corev1.ResourceQuotaScope, hard corev1.ResourceList) {
	for _, scope := range scopeSet(scopes) {
		tracked := []corev1.ResourceName{"pods", "cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"}
		switch scope {
		case "Terminating", "NotTerminating", "NotBestEffort", "PriorityClass", "CrossNamespacePodAffinity":
		case "BestEffort":
			tracked = tracked[:1]
		case "VolumeAttributesClass":
			tracked = []corev1.ResourceName{"persistentvolumeclaims", "requests.storage"}
		default:
			nameAt.invalid(scopes, "unsupported scope")
			continue
		}
		at.invalid(scopes, faultIf(slices.ContainsFunc(sortedKeys(hard), func(name corev1.ResourceName) bool {
			return isQuotaResource(name) && !slices.Contains(tracked, name)
		}), "unsupported scope applied to resource")...)
		at.invalid(scopes, faultIf(slices.Contains(scopes, "Not"+scope), "conflicting scopes")...)
	}
}

func limitRange(root cursor, r, _ *corev1.LimitRange) {
	types := seen[corev1.LimitType]{}
	for i := range r.Spec.Limits {
		at, item := root.to("spec.limits").item(i), &r.Spec.Limits[i]
		names := resourceName
		switch kind := string(item.Type); item.Type {
		case corev1.LimitTypePod:
			at.to("default").forbiddenIf(len(item.Default) > 0, "may not be specified when `type` is 'Pod'")
			at.to("defaultRequest").forbiddenIf(len(item.DefaultRequest) > 0, "may not be specified when `type` is 'Pod'")
			names = containerResourceName
		case corev1.LimitTypeContainer:
			names = containerResourceName
		case corev1.LimitTypePersistentVolumeClaim:
			_, least := item.Min[corev1.ResourceStorage]
			_, most := item.Max[corev1.ResourceStorage]
			at.to("limits").missingIf(!least && !most, "either minimum or maximum storage value is required, but neither was provided")
		default:
			at.to("type").is(kind, qualifiedName)
			at.to("type").invalid(kind, faultIf(qualifiedName(kind) == nil && !strings.Contains(kind, "/"), "must be a standard limit type or fully qualified")...)
		}
		types.unique(at.to("type"), item.Type)
		limitItem(at, *item, names)
	}
}

func limitItem(at cursor, item corev1.LimitRangeItem, names format) {
	if item.Type == corev1.LimitTypePod {
		item.Default, item.DefaultRequest = nil, nil // refused as a whole
	}
	lists := map[string]corev1.ResourceList{
		"min": item.Min, "max": item.Max, "default": item.Default, "defaultRequest": item.DefaultRequest, "maxLimitRequestRatio": item.MaxLimitRequestRatio,
	}
	for _, list := range sortedKeys(lists) {
		for _, name := range sortedKeys(lists[list]) {
			at.to(list).key(string(name)).is(string(name), names)
		}
	}
	for _, order := range []struct{ low, high, blamed, detail string }{
		{"min", "max", "min", "min value %s is greater than max value %s"},
		{"min", "defaultRequest", "defaultRequest", "min value %s is greater than default request value %s"},
		{"defaultRequest", "max", "defaultRequest", "default request value %s is greater than max value %s"},
		{"defaultRequest", "default", "defaultRequest", "default request value %s is greater than default limit value %s"},
		{"min", "default", "default", "min value %s is greater than default value %s"},
		{"default", "max", "default", "default value %s is greater than max value %s"},
	} {
		for _, name := range sortedKeys(lists[order.low]) {
			low, blamed := lists[order.low][name], lists[order.blamed][name]
			if high, ok := lists[order.high][name]; ok && low.Cmp(high) > 0 {
				at.to(order.blamed).key(string(name)).invalid(blamed.String(), fmt.Sprintf(order.detail, low.String(), high.String()))
			}
		}
	}
	for _, name := range sortedKeys(item.MaxLimitRequestRatio) {
		limitRatio(at.to("maxLimitRequestRatio").key(string(name)), &item, name)
	}
	for _, name := range sortedKeys(item.DefaultRequest) {
		request := item.DefaultRequest[name]
		if limit, ok := item.Default[name]; ok && !canOvercommit(name) && limit.Cmp(request) != 0 {
			at.to("defaultRequest").key(string(name)).invalid(request.String(),
				fmt.Sprintf("default value %s must equal to defaultRequest value %s in %s", limit.String(), request.String(), name))
		}
	}
}

func limitRatio(at cursor, item *corev1.LimitRangeItem, name corev1.ResourceName) {
	ratio, least := item.MaxLimitRequestRatio[name], item.Min[name]
	most, capped := item.Max[name]
	if ratio.CmpInt64(1) < 0 {
		at.invalid(ratio.String(), fmt.Sprintf("ratio %s is less than 1", ratio.String()))
	}
	if least.IsZero() || !capped {
		return
	}
	if widest := float64(most.MilliValue()) / float64(least.MilliValue()); float64(ratio.MilliValue())/1000 > widest {
		at.invalid(ratio.String(), fmt.Sprintf("ratio %s is greater than max/min = %f", ratio.String(), widest))
	}
}
