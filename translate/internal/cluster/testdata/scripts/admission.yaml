apiVersion: v1
kind: Pod
metadata: {name: token}
spec:
  initContainers: [{name: first, image: busybox}]
  volumes: [{name: data, emptyDir: {}}]
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: own-mount}
spec:
  volumes: [{name: data, emptyDir: {}}]
  containers:
    - name: app
      image: nginx:1
      volumeMounts: [{name: data, mountPath: /var/run/secrets/kubernetes.io/serviceaccount}]
---
apiVersion: v1
kind: Pod
metadata: {name: own-volume}
spec:
  volumes: [{name: kube-api-access-mine, emptyDir: {}}]
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: a.b}
imagePullSecrets: [{name: pull}]
---
apiVersion: v1
kind: Pod
metadata: {name: dotted}
spec:
  serviceAccountName: a.b
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: quiet}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Pod
metadata: {name: quiet}
spec:
  serviceAccount: quiet
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: insistent}
spec:
  serviceAccountName: quiet
  automountServiceAccountToken: true
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: strict, annotations: {kubernetes.io/enforce-mountable-secrets: "true"}}
---
apiVersion: v1
kind: Pod
metadata: {name: foreign}
spec:
  automountServiceAccountToken: false
  serviceAccountName: strict
  volumes: [{name: s, secret: {secretName: other}}]
  containers: [{name: app, image: "nginx:1"}]
---
do: delete
apiVersion: v1
kind: ServiceAccount
metadata: {name: quiet}
---
apiVersion: v1
kind: Pod
metadata: {name: orphan}
spec:
  automountServiceAccountToken: false
  serviceAccountName: quiet
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: tolerates-all}
spec:
  automountServiceAccountToken: false
  tolerations: [{operator: Exists}]
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: critical}
spec:
  automountServiceAccountToken: false
  priorityClassName: system-node-critical
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: usual}
value: 10
globalDefault: true
preemptionPolicy: Never
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: rival}
value: 20
globalDefault: true
---
vary: [/spec/priority, /spec/preemptionPolicy, /spec/priorityClassName]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: usual}
spec:
  automountServiceAccountToken: false
  containers: [{name: app, image: "nginx:1"}]
---
do: delete
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: usual}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: boxed}
handler: runsc
overhead: {podFixed: {cpu: 100m}}
scheduling: {nodeSelector: {box: "yes"}, tolerations: [{key: a, operator: Exists}]}
---
vary: [/spec/nodeSelector, /spec/overhead, /spec/tolerations]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: boxed}
spec:
  automountServiceAccountToken: false
  runtimeClassName: boxed
  nodeSelector: {box: "yes"}
  tolerations: [{key: a, operator: Equal, value: b}]
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: usual, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: disks.example.com
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: usual}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: classless}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ""}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: annotated, annotations: {volume.beta.kubernetes.io/storage-class: old}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
do: update
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: usual}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}, storageClassName: usual}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: another, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: disks.example.com
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: torn}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: usual, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}
spec: {controller: example.com/edge}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: usual}
spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: annotated, annotations: {kubernetes.io/ingress.class: old}}
spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: another, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}
spec: {controller: example.com/edge}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: torn}
spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: v1
kind: Namespace
metadata: {name: limited}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: limited}
spec:
  limits:
    - {type: Container, min: {cpu: 100m}, max: {cpu: "2"}, default: {memory: 256Mi}, defaultRequest: {cpu: "1"}, maxLimitRequestRatio: {cpu: "4"}}
    - {type: Pod, min: {memory: 10Mi}, max: {memory: 1Gi}}
    - {type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 5Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: defaulted, namespace: limited}
spec:
  automountServiceAccountToken: false
  initContainers: [{name: first, image: busybox}]
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/containers/0/resources]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: bounded, namespace: limited}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      resources: {limits: {cpu: "1", memory: 100Mi}, requests: {cpu: 500m, memory: 50Mi}}
---
vary: [/spec/resources/requests]
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: bounded, namespace: limited}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ""}
---
apiVersion: v1
kind: Namespace
metadata: {name: counted}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: counted}
spec:
  hard: {pods: "2", requests.cpu: "1", limits.memory: 1Gi, configmaps: "2", count/deployments.apps: "0", services.nodeports: "1", services.loadbalancers: "0", requests.storage: 2Gi, usual.storageclass.storage.k8s.io/persistentvolumeclaims: "0"}
---
apiVersion: v1
kind: Pod
metadata: {name: vague, namespace: counted}
spec:
  automountServiceAccountToken: false
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/containers/0/resources]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: first, namespace: counted}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      resources: {limits: {memory: 600Mi}, requests: {cpu: 600m}}
---
apiVersion: v1
kind: Pod
metadata: {name: second, namespace: counted}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      resources: {limits: {memory: 600Mi}, requests: {cpu: 600m}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: first, namespace: counted}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: second, namespace: counted}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: third, namespace: counted}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: none, namespace: counted}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
apiVersion: v1
kind: Service
metadata: {name: two, namespace: counted}
spec: {type: NodePort, ports: [{name: a, port: 80}, {name: b, port: 81}]}
---
apiVersion: v1
kind: Service
metadata: {name: balanced, namespace: counted}
spec: {type: LoadBalancer, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: large, namespace: counted}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 3Gi}}, storageClassName: ""}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: classed, namespace: counted}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: usual}
---
apiVersion: v1
kind: Namespace
metadata: {name: scoped}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: scoped}
spec: {hard: {pods: "0"}, scopes: [BestEffort, NotTerminating]}
---
apiVersion: v1
kind: Pod
metadata: {name: idle, namespace: scoped}
spec:
  automountServiceAccountToken: false
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: brief, namespace: scoped}
spec:
  automountServiceAccountToken: false
  activeDeadlineSeconds: 600
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Namespace
metadata: {name: baseline, labels: {pod-security.kubernetes.io/enforce: baseline}}
---
vary: [/spec/hostNetwork, /spec/hostPID, /spec/containers/0/securityContext/]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: mild, namespace: baseline}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      securityContext: {}
---
apiVersion: v1
kind: Pod
metadata: {name: nosy, namespace: baseline}
spec:
  automountServiceAccountToken: false
  volumes: [{name: h, hostPath: {path: /}}]
  containers:
    - name: app
      image: nginx:1
      ports: [{containerPort: 80, hostPort: 80}]
---
apiVersion: v1
kind: Namespace
metadata: {name: restricted, labels: {pod-security.kubernetes.io/enforce: restricted}}
---
apiVersion: v1
kind: Pod
metadata: {name: lax, namespace: restricted}
spec:
  automountServiceAccountToken: false
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/containers/0/securityContext]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: hardened, namespace: restricted}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      securityContext: {runAsNonRoot: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}
---
do: delete
apiVersion: v1
kind: Namespace
metadata: {name: default}
