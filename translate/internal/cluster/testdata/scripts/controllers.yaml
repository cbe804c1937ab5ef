do: get
apiVersion: v1
kind: ServiceAccount
metadata: {name: default}
---
do: get
apiVersion: v1
kind: ConfigMap
metadata: {name: kube-root-ca.crt}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: default}
---
do: delete
apiVersion: v1
kind: ServiceAccount
metadata: {name: default}
---
do: get
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-cluster-critical}
---
do: get
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-node-critical}
---
do: get
apiVersion: v1
kind: Namespace
metadata: {name: kube-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: robot}
---
do: update
apiVersion: v1
kind: ServiceAccount
metadata: {name: robot}
secrets: [{name: other}]
---
apiVersion: v1
kind: Secret
metadata: {name: token, annotations: {kubernetes.io/service-account.name: robot}}
type: kubernetes.io/service-account-token
---
do: update
apiVersion: v1
kind: Secret
metadata: {name: token, annotations: {kubernetes.io/service-account.name: robot}}
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: Secret
metadata: {name: nameless}
type: kubernetes.io/service-account-token
---
do: delete
apiVersion: v1
kind: ServiceAccount
metadata: {name: robot}
---
do: get
apiVersion: v1
kind: Secret
metadata: {name: token}
---
apiVersion: v1
kind: Secret
metadata: {name: late, annotations: {kubernetes.io/service-account.name: robot}}
type: kubernetes.io/service-account-token
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
do: update
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:2"}]}
---
do: update
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:2"}]}
---
do: update
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
do: update
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  paused: true
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:3"}]}
---
do: update
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:3"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: paused}
spec:
  paused: true
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
do: update
apiVersion: apps/v1
kind: Deployment
metadata: {name: paused}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: numbered, annotations: {deployment.kubernetes.io/revision: "7"}}
spec:
  replicas: 0
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
do: update
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:2"}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: labelled, labels: {a: b}}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: part-b, labels: {part: x}}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: part-a, labels: {part: x}}
rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: part-c, labels: {part: z}}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: part-d, labels: {part: z}}
rules: [{apiGroups: [""], resources: [services], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: whole}
rules: [{apiGroups: [""], resources: [nodes], verbs: [get]}]
aggregationRule: {clusterRoleSelectors: [{matchLabels: {part: z}}, {matchLabels: {part: x}}]}
---
do: delete
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: part-d, labels: {part: z}}
rules: [{apiGroups: [""], resources: [services], verbs: [get]}]
---
do: get
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: whole}
---
apiVersion: v1
kind: Namespace
metadata: {name: doomed}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: inside, namespace: doomed}
---
do: delete
apiVersion: v1
kind: Namespace
metadata: {name: doomed}
---
do: get
apiVersion: v1
kind: ConfigMap
metadata: {name: inside, namespace: doomed}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: late, namespace: doomed}
---
do: update
apiVersion: v1
kind: ConfigMap
metadata: {name: absent}
---
do: delete
apiVersion: v1
kind: ConfigMap
metadata: {name: absent}
