apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.shop.example}
spec:
  group: shop.example
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
            spec:
              type: object
              properties:
                size: {type: integer, minimum: 1, maximum: 9}
                ratio: {type: number}
                mode: {type: string, default: fifo, enum: [fifo, lifo]}
                host: {type: string, pattern: '^[a-z.]+$', maxLength: 12}
                since: {type: string, format: date-time}
                enabled: {type: boolean}
                port: {x-kubernetes-int-or-string: true}
                values: {type: object, x-kubernetes-preserve-unknown-fields: true}
                bare: {type: object}
                partly:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {known: {type: string}}
                tags: {type: array, maxItems: 2, items: {type: string}, x-kubernetes-list-type: set}
                notes: {type: object, additionalProperties: {type: string}}
                anys: {type: object, additionalProperties: {x-kubernetes-preserve-unknown-fields: true}}
                pools:
                  type: object
                  additionalProperties:
                    type: object
                    properties: {min: {type: integer, default: 1}, max: {type: integer}}
                retry:
                  type: object
                  default: {}
                  properties: {attempts: {type: integer, default: 3}}
                tls:
                  type: object
                  required: [secret]
                  properties: {secret: {type: string}, verify: {type: boolean, default: true}}
                users:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, role: {type: string, default: reader}}
                steps:
                  type: array
                  items:
                    type: object
                    properties: {name: {type: string}, with: {x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: blobs.shop.example}
spec:
  group: shop.example
  scope: Namespaced
  names: {kind: Blob, plural: blobs}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
