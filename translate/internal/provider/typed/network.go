package typed

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	extensionsv1beta1 "k8s.io/api/extensions/v1beta1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
)

func ingress() *kind {
	return &kind{
		api:     api(networkingv1.SchemeGroupVersion, "Ingress"),
		put:     true,
		created: awaitLoadBalancer(),
		rules: slices.Concat(ingressRules[networkingv1.IngressSpec, networkingv1.IngressRule](), []mapper.Rule{
			{Name: "a rule always has an http part", In: before("2.9.0"), Do: mapper.SendEmpty[networkingv1.IngressRule]("http")},
			{Name: "an http part without paths is not sent", In: since("2.9.0"), Do: mapper.AfterSend(
				func(rule *networkingv1.IngressRule, _ mapper.Scope) error {
					if rule.HTTP != nil && len(rule.HTTP.Paths) == 0 {
						rule.HTTP = nil
					}
					return nil
				})},
			{Name: "a path always has a type", Do: mapper.SendEmpty[networkingv1.HTTPIngressPath]("path_type")},
			{Name: "empty parts of a backend are not sent", Do: mapper.OnEmpty[networkingv1.IngressBackend](mapper.Skip, "resource", "service")},
			{Name: "a resource always has a group", Do: mapper.SendEmpty[corev1.TypedLocalObjectReference]("api_group")},
		}),
	}
}

func betaIngress() *kind {
	return &kind{
		api:     api(extensionsv1beta1.SchemeGroupVersion, "Ingress"),
		put:     true,
		created: awaitLoadBalancer(),
		rules: slices.Concat(ingressRules[extensionsv1beta1.IngressSpec, extensionsv1beta1.IngressRule](), []mapper.Rule{
			{Name: "the addresses stand at the top", Do: mapper.Rename[extensionsv1beta1.Ingress]("load_balancer_ingress", "Status.LoadBalancer.Ingress")},
			{Name: "a rule always has an http part", Do: mapper.SendEmpty[extensionsv1beta1.IngressRule]("http")},
			{Name: "an empty path crashes", Do: mapper.OnEmpty[extensionsv1beta1.HTTPIngressRuleValue](mapper.Crash, "path")},
			{Name: "an unset port is sent as an empty name", Do: mapper.SendEmpty[extensionsv1beta1.IngressBackend]("service_port")},
			{Name: "the class is read into any block", In: since("2.0.0"), Do: mapper.AlwaysRead("ingress_class_name",
				func(spec *extensionsv1beta1.IngressSpec) bool { return spec.IngressClassName != nil })},
			{Name: "a rule without an http part crashes", In: before("1.13.0"), Do: mapper.ReadCrashes("an ingress rule that has no http part",
				func(rule *extensionsv1beta1.IngressRule) bool { return rule.HTTP == nil })},
		}),
	}
}

func awaitLoadBalancer() []step {
	return []step{{name: "the wait looks for the configured name", in: since("1.11.2"), do: whenWaiting("wait_for_load_balancer", awaitByConfiguredName)}}
}

func ingressRules[Spec, Rule any]() []mapper.Rule {
	return []mapper.Rule{
		{Name: "an empty first rule hides the others", Do: mapper.OnEmpty[Spec](mapper.FirstClears|mapper.Crash, "rule")},
		{Name: "an empty first tls hides the others", In: before("2.25.0"), Do: mapper.OnEmpty[Spec](mapper.FirstClears|mapper.Crash, "tls")},
		{Name: "an empty http part crashes", Do: mapper.OnEmpty[Rule](mapper.Crash, "http")},
	}
}

func ingressClass() *kind {
	return &kind{
		api: api(networkingv1.SchemeGroupVersion, "IngressClass"),
		put: true,
		rules: []mapper.Rule{
			{Name: "an unset scope and namespace are sent empty", In: before("2.7.0"), Do: mapper.SendEmpty[networkingv1.IngressClassParametersReference]("scope", "namespace")},
		},
		created: []step{{name: "a new class is not read", do: skipRead}},
	}
}

func networkPolicy() *kind {
	return &kind{
		api: api(networkingv1.SchemeGroupVersion, "NetworkPolicy"),
		rules: []mapper.Rule{
			{Name: "no end port is sent for 0", Do: mapper.OmitZero[networkingv1.NetworkPolicyPort]("end_port")},
			{Name: "an empty policy type crashes", Do: mapper.OnEmpty[networkingv1.NetworkPolicySpec](mapper.Crash, "policy_types")},
			{Name: "an empty address block is refused", Do: mapper.RefuseEmpty[networkingv1.NetworkPolicyPeer]("ip_block",
				"failed to expand IPBlock: null or empty input")},
		},
		update: []step{{name: "each changed field is sent", do: changedInSpec("egress", "ingress", "pod_selector", "policy_types")}},
	}
}
