resource "kubernetes_manifest" "web" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "web"
      namespace = "default"
    }
    spec = {
      selector = {
        matchLabels = {
          app = "web"
        }
      }
      template = {
        metadata = {
          labels = {
            app = "web"
          }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1"
          }]
        }
      }
    }
  }
  field_manager {
    force_conflicts = true
  }
}

import {
  to = kubernetes_manifest.web
  id = "apiVersion=apps/v1,kind=Deployment,namespace=default,name=web"
}
