apiVersion: v1
kind: Node
metadata: {name: n1, labels: {pool: a}}
spec: {podCIDR: 10.0.0.0/24}
status: {capacity: {cpu: "2"}, addresses: [{type: InternalIP, address: 10.1.1.1}], nodeInfo: {osImage: x, machineID: m}, conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2020-01-01T00:00:00Z"}]}
---
apiVersion: v1
kind: Node
metadata: {name: n2}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: c1, namespace: default, labels: {x: z}}
data: {a: "1", b: "2"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: c2, namespace: default}
data: {a: "1", b: "2"}
---
apiVersion: v1
kind: Secret
metadata: {name: s1, namespace: default}
stringData: {a: "1"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: d1, namespace: default}
spec:
  selector: {matchLabels: {a: d1}}
  template:
    metadata: {labels: {a: d1}}
    spec:
      initContainers: [{name: init, image: i}]
      containers: [{name: app, image: i, env: [{name: X, value: "1"}, {name: Z, value: "2"}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: d2, namespace: default}
spec:
  selector: {matchLabels: {a: d2}}
  template:
    metadata: {labels: {a: d2}}
    spec:
      initContainers: [{name: init, image: i}]
      containers: [{name: app, image: i, env: [{name: X, value: "1"}, {name: Z, value: "2"}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: d3, namespace: default}
spec:
  selector: {matchLabels: {a: d3}}
  template:
    metadata: {labels: {a: d3}}
    spec:
      initContainers: [{name: init, image: i}]
      containers: [{name: app, image: i, env: [{name: X, value: "1"}, {name: Z, value: "2"}]}]
