vary: [/metadata/name]
apiVersion: v1
kind: LimitRange
metadata: {name: generated, generateName: made-}
spec: {limits: []}
---
vary: [/metadata/name]
apiVersion: v1
kind: Namespace
metadata: {name: generated, generateName: made-}
---
vary: [/metadata/name]
apiVersion: batch/v1
kind: Job
metadata: {name: generated, generateName: made-}
spec:
  suspend: true
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
vary: [/metadata/name]
apiVersion: v1
kind: ConfigMap
metadata: {name: generated, generateName: made-}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: lonely}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
aggregationRule: {clusterRoleSelectors: [{matchLabels: {joins: lonely}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: joiner, labels: {joins: lonely}}
rules: [{apiGroups: [""], resources: [nodes], verbs: [get]}]
---
do: get
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: lonely}
---
do: delete
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: joiner}
---
do: get
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: lonely}
---
do: update
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: lonely}
rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]
aggregationRule: {clusterRoleSelectors: [{matchLabels: {joins: lonely}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: restarts}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      restartPolicy: Always
---
apiVersion: v1
kind: Pod
metadata: {name: unmasked}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      securityContext: {procMount: Unmasked}
---
apiVersion: v1
kind: Pod
metadata: {name: profiles}
spec:
  automountServiceAccountToken: false
  securityContext: {seccompProfile: {type: RuntimeDefault}, appArmorProfile: {type: RuntimeDefault}}
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: shared-mount}
spec:
  automountServiceAccountToken: false
  volumes: [{name: data, emptyDir: {sizeLimit: "0"}}]
  containers:
    - name: app
      image: nginx:1
      volumeMounts: [{name: data, mountPath: /a, mountPropagation: None, recursiveReadOnly: Disabled}]
---
vary: [/spec/type, /spec/allocateLoadBalancerNodePorts, /spec/externalTrafficPolicy]
apiVersion: v1
kind: Service
metadata: {name: balanced}
spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: changing}
spec: {type: NodePort, ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: changing}
spec: {type: ClusterIP, ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: changing}
spec: {type: ExternalName, externalName: a.example.com}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: changing}
spec: {type: LoadBalancer, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: selecting}
spec: {selector: {app: none}, ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Endpoints
metadata: {name: selecting}
subsets: [{addresses: [{ip: 192.0.2.9}], ports: [{port: 80}]}]
---
apiVersion: v1
kind: Endpoints
metadata: {name: ordered}
subsets:
  - addresses: [{ip: 192.0.2.9}, {ip: 192.0.2.1}]
    ports: [{port: 80}]
---
apiVersion: v1
kind: Secret
metadata: {name: spelled}
stringData: {a: text}
data: {a: Yg==, b: ""}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: bytes}
spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1.1Gi}}}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: core}
spec: {scaleTargetRef: {kind: Deployment, name: none}, maxReplicas: 3}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: memory}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 3
  metrics: [{type: Resource, resource: {name: memory, target: {type: Value, averageValue: 1Gi}}}]
---
apiVersion: autoscaling/v2beta2
kind: HorizontalPodAutoscaler
metadata: {name: raw}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 3
  metrics: [{type: Resource, resource: {name: memory, target: {type: Value, averageValue: 1Gi}}}, {type: Resource, resource: {name: cpu, target: {type: Value, averageUtilization: 50}}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: claimed}
spec:
  replicas: 0
  serviceName: db
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
  volumeClaimTemplates:
    - metadata: {name: data, namespace: default}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: {name: all}
spec: {minAvailable: 1, selector: {}}
---
do: get
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: all}
