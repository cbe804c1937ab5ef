package validation

import (
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
)

func admissionPolicy(root cursor, policy, _ *admissionv1.ValidatingAdmissionPolicy) {
	at, spec := root.to("spec"), &policy.Spec
	ifSetOneOf(at.to("failurePolicy"), spec.FailurePolicy, "Fail", "Ignore")
	if kind := spec.ParamKind; kind != nil {
		at.to("paramKind.apiVersion").requiredAs(kind.APIVersion, groupVersion)
		at.to("paramKind.kind").requiredAs(strings.ToLower(kind.Kind), validation.IsDNS1035Label)
	}
	at.to("matchConstraints").missingIf(spec.MatchConstraints == nil, "")
	if match := spec.MatchConstraints; match != nil {
		matchResources(at.to("matchConstraints"), match)
		at.to("matchConstraints.resourceRules").missingIf(len(match.ResourceRules) == 0, "")
	}
	matchConditions(at.to("matchConditions"), spec.MatchConditions)
	for i, variable := range spec.Variables {
		at := at.to("variables").item(i)
		at.to("name").missingIf(strings.TrimSpace(variable.Name) == "", "name is not specified")
		at.to("name").invalid(variable.Name, faultIf(variable.Name != "" && content.IsCIdentifier(variable.Name) != nil, "must be a valid CEL identifier")...)
		at.to("expression").missingIf(strings.TrimSpace(variable.Expression) == "", "expression is not specified")
	}
	const needsOne = "validations or auditAnnotations must contain at least one item"
	idle := len(spec.Validations)+len(spec.AuditAnnotations) == 0
	at.to("validations").missingIf(idle, needsOne)
	at.to("auditAnnotations").missingIf(idle, needsOne)
	for i, rule := range spec.Validations {
		at := at.to("validations").item(i)
		at.to("expression").missingIf(strings.TrimSpace(rule.Expression) == "", "expression is not specified")
		at.to("message").invalid(rule.Message, faultIf(strings.Contains(strings.TrimSpace(rule.Message), "\n"), "message must not contain line breaks")...)
		ifSetOneOf(at.to("reason"), rule.Reason, "Forbidden", "Invalid", "RequestEntityTooLarge")
	}
	keys := seen[string]{}
	for i, annotation := range spec.AuditAnnotations {
		at := at.to("auditAnnotations").item(i)
		at.to("key").is(policy.Name+"/"+annotation.Key, qualifiedName)
		keys.unique(at.to("key"), annotation.Key)
		at.to("valueExpression").missingIf(strings.TrimSpace(annotation.ValueExpression) == "", "valueExpression is not specified")
	}
}

func groupVersion(text string) []string {
	if group, name, grouped := strings.Cut(text, "/"); grouped {
		return append(dnsSubdomain(group), validation.IsDNS1035Label(name)...)
	}
	return validation.IsDNS1035Label(text)
}

func admissionPolicyBinding(root cursor, b, _ *admissionv1.ValidatingAdmissionPolicyBinding) {
	at, spec := root.to("spec"), &b.Spec
	at.to("policyName").requiredAs(spec.PolicyName, dnsSubdomain)
	if ref := spec.ParamRef; ref != nil {
		at := at.to("paramRef")
		at.to("name").optionalAs(ref.Name, content.IsPathSegmentName)
		labelSelector(at.to("selector"), ref.Selector)
		at.to("name").forbiddenIf(ref.Name != "" && ref.Selector != nil, "name and selector are mutually exclusive")
		at.to("selector").forbiddenIf(ref.Name != "" && ref.Selector != nil, "name and selector are mutually exclusive")
		at.missingIf(ref.Name == "" && ref.Selector == nil, "one of name or selector must be specified")
		requiredOneOf(at.to("parameterNotFoundAction"), deref(ref.ParameterNotFoundAction), "Deny", "Allow")
	}
	if spec.MatchResources != nil {
		matchResources(at.to("matchResources"), spec.MatchResources)
	}
	at, actions := at.to("validationActions"), seen[admissionv1.ValidationAction]{}
	for i, action := range spec.ValidationActions {
		oneOf(at.item(i), action, "Audit", "Deny", "Warn")
		actions.unique(at.item(i), action)
	}
	at.invalid(spec.ValidationActions, faultIf(actions.has("Deny") && actions.has("Warn"), "must not contain both Deny and Warn "+
		"(repeating the same validation failure information in the API response and headers serves no purpose)")...)
	at.missingIf(len(actions) == 0, "at least one validation action is required")
}

func matchResources(at cursor, match *admissionv1.MatchResources) {
	ifSetOneOf(at.to("matchPolicy"), match.MatchPolicy, "Equivalent", "Exact")
	labelSelector(at.to("namespaceSelector"), match.NamespaceSelector)
	labelSelector(at.to("objectSelector"), match.ObjectSelector)
	rules := func(at cursor, list []admissionv1.NamedRuleWithOperations) {
		for i, rule := range list {
			names := seen[string]{}
			for j, name := range rule.ResourceNames {
				at.item(i).to("resourceNames").item(j).is(name, content.IsPathSegmentName)
				names.unique(at.item(i).to("resourceNames").item(j), name)
			}
			admissionRule(at.item(i), rule.RuleWithOperations)
		}
	}
	rules(at.to("resourceRules"), match.ResourceRules)
	rules(at.to("excludeResourceRules"), match.ExcludeResourceRules)
}

func apiService(root cursor, s, _ *apiregistrationv1.APIService) {
	at, spec := root.to("spec"), &s.Spec
	want := spec.Version + "." + spec.Group
	named := func(name string) []string {
		return faultIf(name != want, "must be `spec.version+\".\"+spec.group`: \""+want+`"`)
	}
	root.to("metadata.name").optionalAs(s.Name, named)
	root.to("metadata.generateName").optionalAs(s.GenerateName, named)
	at.to("group").missingIf(spec.Group == "" && spec.Version != "v1", "only v1 may have an empty group and it better be legacy kube")
	at.to("group").optionalAs(spec.Group, dnsSubdomain)
	at.to("version").is(spec.Version, validation.IsDNS1035Label)
	within(at.to("groupPriorityMinimum"), &spec.GroupPriorityMinimum, 1, 20000, "must be positive and less than 20000")
	within(at.to("versionPriority"), &spec.VersionPriority, 1, 1000, "must be positive and less than 1000")
	skips, trusts := at.to("insecureSkipTLSVerify"), len(spec.CABundle) > 0
	if spec.Service == nil {
		at.to("caBundle").invalid(omitted, faultIf(trusts, "local APIs may not have a caBundle")...)
		skips.invalid(true, faultIf(spec.InsecureSkipTLSVerify, "local APIs may not have insecureSkipTLSVerify")...)
		return
	}
	at.to("service.namespace").required(spec.Service.Namespace)
	at.to("service.name").required(spec.Service.Name)
	servicePort(at.to("service.port"), spec.Service.Port)
	skips.invalid(true, faultIf(spec.InsecureSkipTLSVerify && trusts, "may not be true if caBundle is present")...)
}
