resource "kubernetes_manifest" "web-def" {
  manifest = {
    apiVersion = "apiextensions.k8s.io/v1"
    kind       = "CustomResourceDefinition"
    metadata = {
      name = "applications.web.example.com"
    }
    spec = {
      group = "web.example.com"
      scope = "Namespaced"
      names = {
        kind   = "Application"
        plural = "applications"
      }
      versions = [{
        name    = "v1"
        served  = true
        storage = true
        schema = {
          openAPIV3Schema = {
            type = "object"
            properties = {
              spec = {
                type = "object"
                properties = {
                  a = {
                    type = "string"
                  }
                  l = {
                    type = "array"
                    items = {
                      type = "object"
                      properties = {
                        x = {
                          type = "string"
                        }
                        v = {
                          type                                   = "object"
                          "x-kubernetes-preserve-unknown-fields" = true
                        }
                      }
                    }
                  }
                }
              }
            }
          }
        }
      }]
    }
  }
  field_manager {
    force_conflicts = true
  }
}

import {
  to = kubernetes_manifest.web-def
  id = "apiVersion=apiextensions.k8s.io/v1,kind=CustomResourceDefinition,name=applications.web.example.com"
}
resource "kubernetes_manifest" "web" {
  manifest = {
    apiVersion = "web.example.com/v1"
    kind       = "Application"
    metadata = {
      name      = "web"
      namespace = "default"
    }
    spec = {
      l = [{
        x = "a"
        }, {
        x = "b"
      }]
    }
  }
}
