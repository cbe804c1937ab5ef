package admission

import (
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

// noteInterceptors names the webhooks and policies that would see a request. None is called
// or evaluated, and neither are their match conditions: one that may match is named.
func (c *Chain) noteInterceptors(r *Request) error {
	if r.Kind.Group == admissionv1.GroupName {
		return nil // a server keeps these out of their own reach
	}
	var seen []*store.Entry
	for _, entry := range slices.Concat(c.Store.Tagged(store.Intercepts(r.Kind.Resource)), c.Store.Tagged(store.Intercepts("*"))) {
		if slices.Contains(seen, entry) {
			continue
		}
		seen = append(seen, entry)
		for _, interceptor := range store.Interceptors(entry) {
			if c.matches(&interceptor.Match, r) && (interceptor.Webhook != "" || c.bound(entry, r)) {
				r.Notes = append(r.Notes, intercepted(kube.RefOf(r.Object()), entry.Key, interceptor.Webhook))
			}
		}
	}
	return nil
}

func intercepted(ref kube.Ref, by store.Key, webhook string) store.Note {
	who, sort := api.Describe(by.Kind, "", by.Name), "policy"
	if webhook != "" {
		who, sort = fmt.Sprintf("The webhook %q of %s", webhook, who), "webhook"
	}
	if strings.HasPrefix(by.Kind, "Mutating") {
		return store.Note{
			Ref: ref, Summary: "Mutating " + sort + " not simulated", Incomplete: true,
			Detail: fmt.Sprintf("%s matches this %s and may change it, so the stored object and the plan may differ.", who, ref.Kind),
		}
	}
	return store.Note{
		Ref: ref, Summary: "Validating " + sort + " not simulated",
		Detail: fmt.Sprintf("%s matches this %s and may refuse it.", who, ref.Kind),
	}
}

// bound reports whether a binding puts a policy into force for a request.
func (c *Chain) bound(policy *store.Entry, r *Request) bool {
	return slices.ContainsFunc(c.Store.Tagged(store.Binds(policy.Key.Kind, policy.Key.Name)), func(entry *store.Entry) bool {
		binding := store.BindingOf(entry)
		if len(binding.ValidationActions) > 0 && !slices.Contains(binding.ValidationActions, admissionv1.Deny) {
			return false
		}
		match := ptr.Deref(binding.MatchResources, admissionv1.MatchResources{})
		if len(match.ResourceRules) == 0 {
			match.ResourceRules = store.Interceptors(policy)[0].Match.ResourceRules
		}
		return c.matches(&match, r)
	})
}

func (c *Chain) matches(match *admissionv1.MatchResources, r *Request) bool {
	exact := ptr.Deref(match.MatchPolicy, admissionv1.Equivalent) == admissionv1.Exact
	covers := func(rule admissionv1.NamedRuleWithOperations) bool { return ruleCovers(rule, exact, r) }
	if !slices.ContainsFunc(match.ResourceRules, covers) || slices.ContainsFunc(match.ExcludeResourceRules, covers) {
		return false
	}
	if r.Unchecked.Touch("labels", "namespace") {
		return true
	}
	obj := r.Object()
	if !selects(match.ObjectSelector, obj) && (r.Old == nil || !selects(match.ObjectSelector, r.Old)) {
		return false
	}
	if _, ok := obj.(*corev1.Namespace); ok {
		return selects(match.NamespaceSelector, obj)
	}
	namespace := c.Store.Entry(store.KeyFor[*corev1.Namespace]("", obj.GetNamespace()))
	return namespace == nil || namespace.Unchecked.Touch("labels") || selects(match.NamespaceSelector, namespace.Object())
}

func ruleCovers(rule admissionv1.NamedRuleWithOperations, exact bool, r *Request) bool {
	operation, scope := admissionv1.Update, admissionv1.ClusterScope
	if r.Old == nil {
		operation = admissionv1.Create
	}
	if r.Kind.Namespaced {
		scope = admissionv1.NamespacedScope
	}
	resource := r.Kind.Resource
	return lists(rule.Operations, operation) && lists(rule.APIGroups, r.Kind.Group) &&
		(lists(rule.APIVersions, r.Kind.Version) || !exact && slices.ContainsFunc(rule.APIVersions, func(v string) bool { return mayServe(r.Kind, v) })) &&
		(lists(rule.Resources, resource) || slices.Contains(rule.Resources, resource+"/*") || slices.Contains(rule.Resources, "*/*")) &&
		(rule.Scope == nil || lists([]admissionv1.ScopeType{*rule.Scope}, scope)) &&
		(len(rule.ResourceNames) == 0 || slices.Contains(rule.ResourceNames, r.Object().GetName()))
}

// mayServe reports whether a kind may have another version, which a request would be converted to.
func mayServe(kind *kube.Kind, other string) bool {
	return kind.Type == nil || kube.Lookup(kind.GroupKind().WithVersion(other)) != nil
}

func lists[T ~string](list []T, item T) bool {
	return slices.Contains(list, item) || slices.Contains(list, "*")
}

// selects takes a selector that is missing, or that holds a stand-in, to match.
func selects(selector *metav1.LabelSelector, obj kube.Object) bool {
	if selector == nil {
		return true
	}
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err != nil || parsed.Matches(labels.Set(obj.GetLabels()))
}
