apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: grids.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Grid, plural: grids}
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
              mt:
                type: object
                additionalProperties:
                  type: array
                  items: {x-kubernetes-preserve-unknown-fields: true}
