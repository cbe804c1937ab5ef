vary: [/metadata, /spec/, /spec/containers/0/, /spec/containers/1]
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  automountServiceAccountToken: false
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/containers/0/ports]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: ports}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      ports: [{name: http, containerPort: 80, hostPort: 8080}]
---
vary: [/spec/hostNetwork, /spec/shareProcessNamespace, /spec/hostUsers, /spec/containers/0/ports, /spec/securityContext/sysctls]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: host}
spec:
  automountServiceAccountToken: false
  hostNetwork: true
  hostPID: true
  securityContext: {sysctls: [{name: vm.swappiness, value: "1"}]}
  containers:
    - name: app
      image: nginx:1
      ports: [{containerPort: 80}]
---
vary: [/spec/containers/0/env, /spec/containers/0/envFrom]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: env}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      env:
        - {name: A, value: a}
        - {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: C, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
        - {name: D, valueFrom: {secretKeyRef: {name: s, key: k}}}
        - {name: E, valueFrom: {configMapKeyRef: {name: c, key: k}}}
      envFrom: [{configMapRef: {name: c}}, {secretRef: {name: s}}]
---
vary: [/spec/containers/0/livenessProbe, /spec/containers/0/readinessProbe, /spec/containers/0/startupProbe, /spec/containers/0/lifecycle]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: probes}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: X-A, value: b}]}}
      readinessProbe: {tcpSocket: {port: http}}
      startupProbe: {exec: {command: [ls]}}
      lifecycle: {preStop: {httpGet: {port: 80}}, postStart: {exec: {command: [ls]}}}
---
vary: [/spec/containers/0/livenessProbe/grpc]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: grpc}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      livenessProbe: {grpc: {port: 80}}
---
vary: [/spec/containers/0/lifecycle/preStop/sleep]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: sleep}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      lifecycle: {preStop: {sleep: {seconds: 5}}}
---
vary: [/spec/containers/0/resources, /spec/containers/0/resizePolicy]
apiVersion: v1
kind: Pod
metadata: {name: resources}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      resources: {limits: {cpu: "1", memory: 1Gi, hugepages-2Mi: 4Mi}, requests: {cpu: 500m}}
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
---
vary: [/spec/resources, /spec/resourceClaims, /spec/containers/0/resources]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: budget}
spec:
  automountServiceAccountToken: false
  resources: {limits: {cpu: "2", memory: 1Gi}}
  resourceClaims: [{name: gpu, resourceClaimName: gpu}]
  containers:
    - name: app
      image: nginx:1
      resources: {requests: {cpu: 500m}, claims: [{name: gpu}]}
---
vary: [/spec/initContainers/0/, /spec/initContainers/1/restartPolicy]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: init}
spec:
  automountServiceAccountToken: false
  initContainers:
    - {name: first, image: busybox}
    - {name: side, image: busybox, restartPolicy: Always}
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: init-probe}
spec:
  automountServiceAccountToken: false
  initContainers: [{name: first, image: busybox, livenessProbe: {exec: {command: [ls]}}, lifecycle: {preStop: {exec: {command: [ls]}}}}]
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: init-same-name}
spec:
  automountServiceAccountToken: false
  initContainers: [{name: app, image: busybox}]
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/securityContext, /spec/containers/0/securityContext]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: security}
spec:
  automountServiceAccountToken: false
  securityContext:
    seccompProfile: {type: Localhost, localhostProfile: a.json}
    seLinuxOptions: {level: s0}
    windowsOptions: {runAsUserName: me}
    supplementalGroups: [5]
  containers:
    - name: app
      image: nginx:1
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {add: [NET_ADMIN]}
        seccompProfile: {type: RuntimeDefault}
        appArmorProfile: {type: Localhost, localhostProfile: strict}
---
vary: [/metadata/annotations]
apiVersion: v1
kind: Pod
metadata: {name: annotated, annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default, container.apparmor.security.beta.kubernetes.io/app: runtime/default, controller.kubernetes.io/pod-deletion-cost: "5"}}
spec:
  automountServiceAccountToken: false
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/os, /spec/securityContext/, /spec/containers/0/securityContext/, /spec/hostPID]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  automountServiceAccountToken: false
  os: {name: windows}
  securityContext: {}
  containers:
    - name: app
      image: nginx:1
      securityContext: {}
---
vary: [/spec/dnsConfig, /spec/dnsPolicy, /spec/hostAliases, /spec/readinessGates, /spec/imagePullSecrets]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: names}
spec:
  automountServiceAccountToken: false
  dnsPolicy: None
  dnsConfig: {nameservers: [192.0.2.53], searches: [a.example], options: [{name: ndots, value: "2"}]}
  hostAliases: [{ip: 192.0.2.7, hostnames: [db]}]
  readinessGates: [{conditionType: example.com/ready}]
  imagePullSecrets: [{name: pull}]
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/tolerations, /spec/activeDeadlineSeconds, /spec/schedulingGates, /spec/nodeSelector]
apiVersion: v1
kind: Pod
metadata: {name: tolerant}
spec:
  automountServiceAccountToken: false
  activeDeadlineSeconds: 600
  schedulingGates: [{name: example.com/wait}]
  nodeSelector: {disk: ssd}
  tolerations:
    - {key: a, value: b, effect: NoSchedule}
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 5}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/affinity]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: node-affinity}
spec:
  automountServiceAccountToken: false
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: zone, operator: In, values: [a]}]
            matchFields: [{key: metadata.name, operator: In, values: [n1]}]
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, preference: {matchExpressions: [{key: cores, operator: Gt, values: ["4"]}]}}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/affinity/podAffinity, /spec/affinity/podAntiAffinity]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: pod-affinity, labels: {other: x, app: web}}
spec:
  automountServiceAccountToken: false
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, labelSelector: {matchExpressions: [{key: app, operator: In, values: [web]}]}}
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, podAffinityTerm: {topologyKey: zone, matchLabelKeys: [other], labelSelector: {matchLabels: {app: web}}}}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/topologySpreadConstraints]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: spread, labels: {other: x, app: web}}
spec:
  automountServiceAccountToken: false
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [other], labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: images}
spec:
  automountServiceAccountToken: false
  containers:
    - {name: a, image: nginx}
    - {name: b, image: "nginx:latest"}
    - {name: c, image: "example.com:5000/nginx"}
    - {name: d, image: "nginx@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}
    - {name: e, image: "nginx:latest@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}
    - {name: f, image: Nginx}
    - {name: g, image: Team/nginx}
    - {name: h, image: "nginx:"}
    - {name: i, image: "a..b/c..d"}
    - {name: j, image: "a__b"}
    - {name: k, image: "nginx:latest@sha256:abc"}
