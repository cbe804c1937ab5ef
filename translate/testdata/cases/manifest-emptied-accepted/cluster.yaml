apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: nullys.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Nully, plural: nullys}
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
              d:
                type: object
                properties:
                  x: {type: integer}
                default: {x: 5}
              inner:
                type: object
                properties:
                  x: {type: integer}
                  k: {type: string, default: k}
              nullable:
                type: object
                properties:
                  x: {type: integer}
                nullable: true
