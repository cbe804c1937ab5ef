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
