apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: app, image: 'nginx:1'}
      volumes:
      - name: a
        emptyDir: {}
      - name: b
        emptyDir: {}
