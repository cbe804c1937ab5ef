vary: [""]
apiVersion: v1
kind: Endpoints
metadata: {name: manual}
subsets:
  - addresses: [{ip: 192.0.2.9, targetRef: {kind: Pod, name: a}}]
    ports: [{name: http, port: 80}]
---
apiVersion: v1
kind: Endpoints
metadata: {name: unsorted}
subsets:
  - addresses: [{ip: 192.0.2.9}, {ip: 192.0.2.10}, {ip: 192.0.2.3}]
    notReadyAddresses: [{ip: 192.0.2.8}, {ip: 192.0.2.7}]
    ports: [{name: z, port: 90}, {name: a, port: 80}, {name: m, port: 85}]
  - addresses: [{ip: 192.0.2.1}]
    ports: [{name: b, port: 70}]
---
vary: [""]
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: slice}
addressType: IPv4
endpoints: [{addresses: [192.0.2.9], conditions: {}, hints: {forZones: [{name: a}]}}]
ports: [{name: http, port: 80}]
---
vary: [""]
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: policy}
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 80}]
      from: [{ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.0/28]}}]
  egress:
    - to: [{podSelector: {matchLabels: {a: b}}}]
---
vary: [""]
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  tls: [{hosts: [a.example.com], secretName: tls}]
  rules:
    - host: a.example.com
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
---
do: get
apiVersion: extensions/v1beta1
kind: Ingress
metadata: {name: web}
---
vary: [/spec/defaultBackend, /spec/ingressClassName]
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: bucket, annotations: {kubernetes.io/ingress.class: other}}
spec: {defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: b}}}
---
vary: [""]
apiVersion: extensions/v1beta1
kind: Ingress
metadata: {name: beta}
spec:
  backend: {serviceName: web, servicePort: http}
  tls: [{hosts: [a.example.com], secretName: tls}]
  rules:
    - host: a.example.com
      http: {paths: [{path: /, backend: {serviceName: web, servicePort: 80}}]}
---
do: get
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: beta}
---
vary: [""]
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: edge}
spec: {controller: example.com/edge, parameters: {kind: Edge, name: e}}
