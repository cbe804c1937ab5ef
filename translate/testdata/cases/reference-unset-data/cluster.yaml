apiVersion: v1
kind: Secret
metadata: {name: given, namespace: default}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: given, namespace: default}
