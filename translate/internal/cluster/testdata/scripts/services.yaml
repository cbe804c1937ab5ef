vary: [""]
apiVersion: v1
kind: Service
metadata: {name: plain}
spec: {ports: [{name: http, port: 80}]}
---
vary: [/spec/type, /spec/ports, /spec/externalTrafficPolicy, /spec/clusterIP, /spec/healthCheckNodePort]
apiVersion: v1
kind: Service
metadata: {name: node}
spec: {type: NodePort, ports: [{name: http, port: 80, nodePort: 30080}, {name: dns, port: 53, protocol: UDP}]}
---
vary: [/spec/, /spec/loadBalancerSourceRanges, /spec/ports/1/protocol]
apiVersion: v1
kind: Service
metadata: {name: balanced}
spec: {type: LoadBalancer, externalTrafficPolicy: Local, loadBalancerSourceRanges: [192.0.2.0/24], ports: [{name: a, port: 80}, {name: b, port: 81}]}
---
vary: [/spec/]
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None, selector: {app: web}}
---
vary: [/spec/ipFamilies, /spec/ipFamilyPolicy, /spec/selector]
apiVersion: v1
kind: Service
metadata: {name: manual}
spec: {clusterIP: None, ports: [{name: http, port: 80}]}
---
vary: [/spec/]
apiVersion: v1
kind: Service
metadata: {name: alias}
spec: {type: ExternalName, externalName: db.example.com, ports: [{name: http, port: 80}]}
---
vary: [/spec/sessionAffinityConfig, /spec/externalIPs, /spec/externalTrafficPolicy, /spec/ipFamilies, /spec/ipFamilyPolicy]
apiVersion: v1
kind: Service
metadata: {name: sticky}
spec: {sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {}}, externalIPs: [192.0.2.9], ipFamilies: [IPv4], ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: fixed}
spec: {clusterIP: 10.96.0.50, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: same-address}
spec: {clusterIP: 10.96.0.50, ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: fixed}
spec: {ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: fixed}
spec: {clusterIP: 10.96.0.51, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: taken}
spec: {type: NodePort, ports: [{port: 80, nodePort: 30081}]}
---
apiVersion: v1
kind: Service
metadata: {name: same-port}
spec: {type: NodePort, ports: [{port: 80, nodePort: 30081}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: taken}
spec: {type: NodePort, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: selecting, labels: {a: b}}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
---
do: get
apiVersion: v1
kind: Endpoints
metadata: {name: selecting}
---
apiVersion: v1
kind: Endpoints
metadata: {name: selecting}
---
do: delete
apiVersion: v1
kind: Service
metadata: {name: selecting}
spec: {}
---
do: get
apiVersion: v1
kind: Endpoints
metadata: {name: selecting}
