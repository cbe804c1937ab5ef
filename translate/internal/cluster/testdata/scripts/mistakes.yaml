apiVersion: batch/v1
kind: CronJob
metadata: {name: hourly}
spec:
  suspend: true
  schedule: "@hourly"
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: web}}
        spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: seconds}
spec:
  suspend: true
  schedule: "0 */5 * * * *"
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: web}}
        spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: sunday}
spec:
  suspend: true
  schedule: "0 0 * * 7"
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: web}}
        spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: zoned}
spec:
  suspend: true
  schedule: "0 0 * * SUN"
  timeZone: Europe/Paris
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: web}}
        spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: wildcard}
spec:
  rules:
    - host: "*.example.com"
      http: {paths: [{path: "/a(/|$)(.*)", pathType: ImplementationSpecific, backend: {service: {name: web, port: {name: http}}}}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: inner-star}
spec:
  rules:
    - host: "a.*.com"
      http: {paths: [{path: "/a//b", pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: address}
spec:
  rules:
    - host: "192.0.2.1"
      http: {paths: [{path: "/(", pathType: ImplementationSpecific, backend: {service: {name: web, port: {name: http}}}}]}
---
apiVersion: extensions/v1beta1
kind: Ingress
metadata: {name: pattern}
spec: {rules: [{http: {paths: [{path: "/(", backend: {serviceName: web, servicePort: "80"}}]}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: fields}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      env:
        - {name: V0, valueFrom: {fieldRef: {fieldPath: "metadata.labels"}}}
        - {name: V1, valueFrom: {fieldRef: {fieldPath: "metadata.labels['a']"}}}
        - {name: V2, valueFrom: {fieldRef: {fieldPath: "status.phase"}}}
        - {name: V3, valueFrom: {fieldRef: {fieldPath: "status.podIPs"}}}
        - {name: V4, valueFrom: {fieldRef: {fieldPath: "status.hostIPs"}}}
        - {name: V5, valueFrom: {fieldRef: {fieldPath: "spec.host"}}}
        - {name: V6, valueFrom: {fieldRef: {fieldPath: "metadata.uid"}}}
---
apiVersion: v1
kind: Pod
metadata: {name: variables}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      env: [{name: 1A}, {name: "a b"}, {name: "a=b"}, {name: a.b-c}]
---
apiVersion: v1
kind: Pod
metadata: {name: paths}
spec:
  automountServiceAccountToken: false
  volumes: [{name: a, configMap: {name: c, defaultMode: 644, items: [{key: k, path: /abs}, {key: k, path: ../up}]}}, {name: b, hostPath: {path: /a/../b}}, {name: c}]
  containers:
    - name: app
      image: nginx:1
      volumeMounts: [{name: c, mountPath: /a, subPath: /abs}, {name: c, mountPath: /b, subPath: ../up}]
---
apiVersion: v1
kind: Pod
metadata: {name: long-port}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      ports: [{name: prometheus-metrics, containerPort: 80}, {name: "80", containerPort: 81}]
---
apiVersion: v1
kind: Pod
metadata: {name: privileged}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      securityContext: {privileged: true, allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}
---
apiVersion: v1
kind: Pod
metadata: {name: searches}
spec:
  automountServiceAccountToken: false
  dnsConfig: {nameservers: [192.0.2.1, 192.0.2.2, 192.0.2.3, 192.0.2.4], searches: [a, b, c, d, e, f, g_h.example, "."]}
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: sysctls}
spec:
  automountServiceAccountToken: false
  hostNetwork: true
  hostIPC: true
  securityContext: {sysctls: [{name: net.ipv4.tcp_syncookies, value: "1"}, {name: kernel/shmmax, value: "1"}]}
  containers: [{name: app, image: "nginx:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: amounts}
spec:
  automountServiceAccountToken: false
  containers:
    - name: app
      image: nginx:1
      resources: {limits: {cpu: "0.5", memory: 1.5Gi, ephemeral-storage: 1e9, example.com/gpu: "1"}, requests: {cpu: "0.0001", memory: 1000M}}
---
apiVersion: v1
kind: Pod
metadata: {name: shared-port}
spec:
  containers:
    - {name: a, image: " nginx", ports: [{containerPort: 80, hostPort: 80}]}
    - {name: b, image: nginx, ports: [{containerPort: 81, hostPort: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: quoted}
spec: {ports: [{port: 80, targetPort: "8080"}]}
---
apiVersion: v1
kind: Service
metadata: {name: unnamed}
spec: {ports: [{port: 80}, {port: 81}]}
---
apiVersion: v1
kind: Service
metadata: {name: twice}
spec: {ports: [{name: a, port: 80}, {name: b, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: both}
spec: {type: NodePort, ports: [{name: a, port: 53, nodePort: 30053}, {name: b, port: 53, protocol: UDP}]}
---
apiVersion: v1
kind: Service
metadata: {name: clash}
spec: {type: NodePort, ports: [{name: a, port: 53, nodePort: 30054}, {name: b, port: 54, protocol: UDP, nodePort: 30054}]}
---
apiVersion: v1
kind: Service
metadata: {name: kubelet}
spec: {type: LoadBalancer, loadBalancerIP: 192.0.2.5, ports: [{port: 10250}]}
---
apiVersion: v1
kind: Service
metadata: {name: headless-node}
spec: {type: NodePort, clusterIP: None, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: six}
spec: {ipFamilies: [IPv6], ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: dual}
spec: {ipFamilies: [IPv4, IPv6], ipFamilyPolicy: PreferDualStack, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: local}
spec: {externalIPs: [127.0.0.1], ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Endpoints
metadata: {name: local}
subsets: [{addresses: [{ip: 127.0.0.1}, {ip: 169.254.0.1}, {ip: 0.0.0.0}], ports: [{port: 80}, {port: 81}]}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: holes}
spec: {podSelector: {}, egress: [{to: [{ipBlock: {cidr: 192.0.2.7/24, except: [192.0.2.0/24, 198.51.100.0/28]}}], ports: [{port: http, endPort: 90}]}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: both}
spec: {minAvailable: 1, maxUnavailable: "1"}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: names}
spec: {hard: {limits.nvidia.com/gpu: "1", requests.nvidia.com/gpu: "1", storage: 1Gi, count/pods: 1500m, limits.storage: 1Gi}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: keys}
data: {"a/b": x, "..": x, ".a": x}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: unmounted}
spec:
  replicas: 0
  serviceName: db
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1", volumeMounts: [{name: data, mountPath: /data}]}]}
