apiVersion: v1
kind: Service
metadata: {name: preferred}
spec: {clusterIP: None, ipFamilyPolicy: PreferDualStack, ipFamilies: [IPv4], ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: preferred}
spec: {clusterIP: None, ipFamilyPolicy: PreferDualStack, ipFamilies: [IPv4], ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: preferred}
spec: {clusterIP: None, ipFamilies: [IPv4], ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: preferred}
spec: {clusterIP: None, ipFamilyPolicy: PreferDualStack, ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: preferred}
spec: {clusterIP: None, ipFamilyPolicy: PreferDualStack, ipFamilies: [IPv6, IPv4], ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: preferred}
spec: {clusterIP: None, ipFamilyPolicy: PreferDualStack, ipFamilies: [IPv6, IPv4], selector: {app: web}, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: selected}
spec: {clusterIP: None, ipFamilyPolicy: PreferDualStack, ipFamilies: [IPv4, IPv6], ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: selected}
spec: {clusterIP: None, ipFamilyPolicy: PreferDualStack, ipFamilies: [IPv4], selector: {app: web}, ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: selected}
spec: {clusterIP: None, ipFamilyPolicy: SingleStack, ipFamilies: [IPv4], selector: {app: web}, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: required}
spec: {clusterIP: None, ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: required}
spec: {clusterIP: None, ipFamilyPolicy: RequireDualStack, ipFamilies: [IPv4], ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: required}
spec: {clusterIP: None, selector: {app: web}, ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: required}
spec: {clusterIP: None, ipFamilyPolicy: SingleStack, ipFamilies: [IPv6], ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: unselected}
spec: {clusterIP: None, ipFamilyPolicy: PreferDualStack, selector: {app: web}, ports: [{name: http, port: 80}]}
---
do: update
apiVersion: v1
kind: Service
metadata: {name: unselected}
spec: {clusterIP: None, ipFamilyPolicy: PreferDualStack, ipFamilies: [IPv4], ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: implied}
spec: {clusterIP: None, ipFamilies: [IPv6], ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: two-families}
spec: {ipFamilies: [IPv4, IPv6], ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: six}
spec: {clusterIP: "fd00::10", ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: mismatch}
spec: {clusterIP: "fd00::10", ipFamilies: [IPv4], ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: two-addresses}
spec: {clusterIP: 10.96.0.60, clusterIPs: [10.96.0.60, "fd00::10"], ipFamilyPolicy: PreferDualStack, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: single}
spec: {clusterIP: 10.96.0.61, clusterIPs: [10.96.0.61, "fd00::10"], ipFamilyPolicy: SingleStack, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: same-family}
spec: {clusterIP: 10.96.0.62, clusterIPs: [10.96.0.62, 10.96.0.63], ipFamilyPolicy: PreferDualStack, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: kubelet}
spec: {type: LoadBalancer, ports: [{name: http, port: 10250}]}
---
apiVersion: v1
kind: Endpoints
metadata: {name: unnamed}
subsets:
  - {addresses: [{ip: 192.0.2.1}], ports: [{port: 80}]}
  - {addresses: [{ip: 192.0.2.1}], ports: [{port: 81}]}
---
apiVersion: v1
kind: Endpoints
metadata: {name: faulty}
subsets:
  - {addresses: [{ip: 192.0.2.9}, {ip: 127.0.0.1}], ports: [{name: a, port: 80}, {name: b, port: 81}, {name: c, port: 82, protocol: SCTP}]}
