apiVersion: v1
kind: ConfigMap
metadata: {name: outside-x, namespace: default, labels: {by: hand}}
data: {a: "1"}
