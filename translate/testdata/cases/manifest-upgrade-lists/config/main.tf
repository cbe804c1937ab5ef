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
          volumes = [{
            name = "a"
            configMap = {
              name = "a"
            }
            }, {
            name = "b"
            configMap = {
              name = "b"
            }
          }]
        }
      }
    }
  }
}
