vary: [""]
apiVersion: v1
kind: Namespace
metadata: {name: varied}
---
vary: [/metadata/labels]
apiVersion: v1
kind: Namespace
metadata: {name: guarded, labels: {pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/warn-version: v1.23}}
---
vary: [""]
apiVersion: v1
kind: LimitRange
metadata: {name: limits}
spec:
  limits:
    - {type: Container, min: {cpu: 100m}, max: {cpu: "2"}, default: {cpu: "1"}, defaultRequest: {cpu: 500m}, maxLimitRequestRatio: {cpu: "4"}}
    - {type: Pod, max: {memory: 1Gi}}
    - {type: PersistentVolumeClaim, min: {storage: 1Gi}}
---
vary: [""]
apiVersion: v1
kind: ResourceQuota
metadata: {name: plain}
spec: {hard: {pods: "5", requests.cpu: "2"}}
---
vary: [/spec]
apiVersion: v1
kind: ResourceQuota
metadata: {name: scoped}
spec:
  hard: {pods: "5"}
  scopes: [BestEffort]
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
---
vary: [""]
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-mine}
value: 1000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: too-high}
value: 1000000001
---
vary: [""]
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: runsc
overhead: {podFixed: {cpu: 100m}}
scheduling: {tolerations: [{key: a, operator: Exists}]}
---
vary: [""]
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: lock}
spec: {}
---
vary: [/spec/taints, /spec/unschedulable, /spec/providerID]
apiVersion: v1
kind: Node
metadata: {name: worker}
spec: {taints: [{key: a, value: b, effect: NoSchedule}]}
