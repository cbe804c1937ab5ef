resource "kubernetes_manifest" "web" {
  manifest = {
    apiVersion = "example.com/v1"
    kind       = "Grid"
    metadata = {
      name      = "web"
      namespace = "default"
    }
    spec = {
      mt = {
        a = [1, 2]
      }
    }
  }
}
