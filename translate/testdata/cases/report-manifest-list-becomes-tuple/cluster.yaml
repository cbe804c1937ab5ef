apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: applications.web.example.com}
spec:
  group: web.example.com
  scope: Namespaced
  names: {kind: Application, plural: applications}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            type: object
            properties:
              a: {type: string}
              l:
                type: array
                items:
                  type: object
                  properties:
                    x: {type: string}
