apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: appsets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Appset, plural: appsets}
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
              generators:
                type: array
                items:
                  type: object
                  properties:
                    list:
                      type: object
                      properties:
                        elements:
                          type: array
                          items: {x-kubernetes-preserve-unknown-fields: true}
