vary: [""]
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: one}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 3
---
do: get
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: one}
---
vary: [/spec]
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: two}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 3
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}
    - {type: Pods, pods: {metric: {name: load}, target: {type: AverageValue, averageValue: "1"}}}
    - {type: Object, object: {describedObject: {kind: Service, name: web}, metric: {name: hits}, target: {type: Value, value: "1"}}}
    - {type: External, external: {metric: {name: queue, selector: {matchLabels: {a: b}}}, target: {type: Value, value: "1"}}}
  behavior: {scaleDown: {policies: [{type: Pods, value: 1, periodSeconds: 60}]}}
---
do: get
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: two}
---
vary: [/spec/metrics]
createOnly: true
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: container}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 3
  metrics:
    - {type: ContainerResource, containerResource: {name: cpu, container: app, target: {type: Utilization, averageUtilization: 50}}}
---
vary: [/spec]
createOnly: true
apiVersion: autoscaling/v2beta2
kind: HorizontalPodAutoscaler
metadata: {name: beta}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 3
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}
    - {type: Pods, pods: {metric: {name: load}, target: {type: AverageValue, averageValue: "1"}}}
    - {type: Object, object: {describedObject: {kind: Service, name: web}, metric: {name: hits}, target: {type: Value, value: "1"}}}
    - {type: External, external: {metric: {name: queue, selector: {matchLabels: {a: b}}}, target: {type: Value, value: "1"}}}
  behavior: {scaleDown: {policies: [{type: Pods, value: 1, periodSeconds: 60}]}}
---
do: get
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: beta}
---
vary: [""]
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: budget-v1}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
vary: [""]
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: {name: budget-v1beta1}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
