package typed

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"

	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
)

func mutatingWebhooks() *kind {
	return webhooks[admissionv1.MutatingWebhook]("MutatingWebhookConfiguration")
}

func validatingWebhooks() *kind {
	return webhooks[admissionv1.ValidatingWebhook]("ValidatingWebhookConfiguration")
}

// webhooks uses v1, as the provider does on every server that has it.
func webhooks[Webhook any](name string) *kind {
	return &kind{
		api: api(admissionv1.SchemeGroupVersion, name),
		rules: []mapper.Rule{
			{Name: "unset policies are sent empty", Do: mapper.SendEmpty[Webhook]("failure_policy", "match_policy", "reinvocation_policy", "side_effects")},
			{Name: "an empty selector reads as no block", Do: mapper.HideEmpty[Webhook]("namespace_selector", "object_selector")},
			{Name: "a rule always has a scope", Do: mapper.SendEmpty[admissionv1.RuleWithOperations]("scope")},
			{Name: "a service is sent even beside a URL", In: before("1.13.0"), Do: mapper.SendEmpty[admissionv1.WebhookClientConfig]("service")},
		},
		update: []step{{name: "the webhooks are replaced whole", do: changed("webhook")}},
	}
}

func apiService() *kind {
	return &kind{
		api:    api(apiregistrationv1.SchemeGroupVersion, "APIService"),
		rules:  []mapper.Rule{{Name: "no port is sent for 0", Do: mapper.OmitZero[apiregistrationv1.ServiceReference]("port")}},
		update: []step{wholeSpec()},
	}
}
