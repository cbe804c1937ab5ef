apiVersion: v1
kind: Namespace
metadata:
  name: analytics
---
apiVersion: v1
kind: LimitRange
metadata:
  name: defaults
  namespace: analytics
spec:
  limits:
  - type: Container
    default:
      cpu: 500m
      memory: 256Mi
