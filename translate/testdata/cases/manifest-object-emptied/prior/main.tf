resource "kubernetes_manifest" "web" {
  manifest = {
    apiVersion = "example.com/v1"
    kind       = "Application"
    metadata = {
      name      = "web"
      namespace = "default"
    }
    spec = {
      syncPolicy = {
        automated = true ? {
          prune = true
        } : null
      }
    }
  }
}
