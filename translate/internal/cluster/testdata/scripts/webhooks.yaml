vary: [""]
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: mutating}
webhooks:
  - name: hook.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: hooks, name: absent}}
    matchConditions: [{name: always, expression: "true"}]
    rules: [{operations: [CREATE], apiGroups: [example.com], apiVersions: [v1], resources: [widgets]}]
---
vary: [/metadata, /webhooks/0/]
createOnly: true
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: validating}
webhooks:
  - name: hook.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: hooks, name: absent}}
    matchConditions: [{name: always, expression: "true"}]
    rules: [{operations: [CREATE], apiGroups: [example.com], apiVersions: [v1], resources: [widgets]}]
---
vary: [/webhooks]
createOnly: true
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingWebhookConfiguration
metadata: {name: mutating-beta}
webhooks:
  - name: hook.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: hooks, name: absent}}
    matchConditions: [{name: always, expression: "true"}]
    rules: [{operations: [CREATE], apiGroups: [example.com], apiVersions: [v1], resources: [widgets]}]
---
vary: [/webhooks/0/]
createOnly: true
apiVersion: admissionregistration.k8s.io/v1beta1
kind: ValidatingWebhookConfiguration
metadata: {name: validating-beta}
webhooks:
  - name: hook.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: hooks, name: absent}}
    matchConditions: [{name: always, expression: "true"}]
    rules: [{operations: [CREATE], apiGroups: [example.com], apiVersions: [v1], resources: [widgets]}]
---
vary: [""]
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: policy}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    resourceRules: [{operations: [CREATE], apiGroups: [example.com], apiVersions: [v1], resources: [widgets]}]
  variables: [{name: a, expression: "1"}]
  validations: [{expression: "true"}]
  auditAnnotations: [{key: a, valueExpression: "'a'"}]
---
vary: [""]
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: binding}
spec:
  policyName: policy
  validationActions: [Deny]
  paramRef: {name: p, parameterNotFoundAction: Allow}
  matchResources: {}
---
vary: [""]
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.remote.example.com}
spec: {group: remote.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10, service: {namespace: hooks, name: absent}}
