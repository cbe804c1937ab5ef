apiVersion: apps/v1
kind: Deployment
metadata:
  name: a
  labels: {g: web}
spec:
  selector:
    matchLabels: {app: a}
  template:
    metadata:
      labels: {app: a}
    spec:
      containers:
      - {name: app, image: 'nginx:1'}
      volumes:
      - name: v0
        emptyDir: {}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: b
  labels: {g: web}
spec:
  selector:
    matchLabels: {app: b}
  template:
    metadata:
      labels: {app: b}
    spec:
      containers:
      - {name: app, image: 'nginx:1'}
      volumes:
      - name: v0
        emptyDir: {}
      - name: v1
        emptyDir: {}
