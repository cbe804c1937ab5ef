apiVersion: v1
kind: ResourceQuota
metadata: {name: web, namespace: kube-public}
spec:
  hard: {memory: 0.5Gi}
