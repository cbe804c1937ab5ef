package defaults

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	admissionv1beta1 "k8s.io/api/admissionregistration/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const webhookPort = 443

func mutatingWebhooks(hooks []admissionv1.MutatingWebhook) {
	for i := range hooks {
		h := &hooks[i]
		webhook(&h.FailurePolicy, &h.MatchPolicy, &h.TimeoutSeconds, h.ClientConfig.Service)
		scope(h.Rules, &h.NamespaceSelector, &h.ObjectSelector)
		point(&h.ReinvocationPolicy, admissionv1.NeverReinvocationPolicy)
	}
}

func validatingWebhooks(hooks []admissionv1.ValidatingWebhook) {
	for i := range hooks {
		h := &hooks[i]
		webhook(&h.FailurePolicy, &h.MatchPolicy, &h.TimeoutSeconds, h.ClientConfig.Service)
		scope(h.Rules, &h.NamespaceSelector, &h.ObjectSelector)
	}
}

func webhook(failure **admissionv1.FailurePolicyType, match **admissionv1.MatchPolicyType, timeout **int32, service *admissionv1.ServiceReference) {
	point(failure, admissionv1.Fail)
	point(match, admissionv1.Equivalent)
	point(timeout, 10)
	if service != nil {
		point(&service.Port, webhookPort)
	}
}

func betaMutatingWebhooks(hooks []admissionv1beta1.MutatingWebhook) {
	for i := range hooks {
		h := &hooks[i]
		betaWebhook(&h.FailurePolicy, &h.MatchPolicy, &h.TimeoutSeconds, h.ClientConfig.Service)
		betaProtocol(&h.SideEffects, &h.AdmissionReviewVersions)
		scope(h.Rules, &h.NamespaceSelector, &h.ObjectSelector)
		point(&h.ReinvocationPolicy, admissionv1beta1.NeverReinvocationPolicy)
	}
}

func betaValidatingWebhooks(hooks []admissionv1beta1.ValidatingWebhook) {
	for i := range hooks {
		h := &hooks[i]
		betaWebhook(&h.FailurePolicy, &h.MatchPolicy, &h.TimeoutSeconds, h.ClientConfig.Service)
		betaProtocol(&h.SideEffects, &h.AdmissionReviewVersions)
		scope(h.Rules, &h.NamespaceSelector, &h.ObjectSelector)
	}
}

func betaWebhook(failure **admissionv1beta1.FailurePolicyType, match **admissionv1beta1.MatchPolicyType, timeout **int32, service *admissionv1beta1.ServiceReference) {
	point(failure, admissionv1beta1.Ignore)
	point(match, admissionv1beta1.Exact)
	point(timeout, 30)
	if service != nil {
		point(&service.Port, webhookPort)
	}
}

func betaProtocol(effects **admissionv1beta1.SideEffectClass, reviewVersions *[]string) {
	point(effects, admissionv1beta1.SideEffectClassUnknown)
	list(reviewVersions, "v1beta1")
}

func scope(rules []admissionv1.RuleWithOperations, namespaces, objects **metav1.LabelSelector) {
	point(namespaces, metav1.LabelSelector{})
	point(objects, metav1.LabelSelector{})
	for i := range rules {
		point(&rules[i].Scope, admissionv1.AllScopes)
	}
}

func matchResources(match *admissionv1.MatchResources) {
	if match == nil {
		return
	}
	point(&match.MatchPolicy, admissionv1.Equivalent)
	scope(nil, &match.NamespaceSelector, &match.ObjectSelector)
	for _, rules := range [][]admissionv1.NamedRuleWithOperations{match.ResourceRules, match.ExcludeResourceRules} {
		for i := range rules {
			point(&rules[i].Scope, admissionv1.AllScopes)
		}
	}
}
