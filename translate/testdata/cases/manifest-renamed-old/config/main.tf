resource "kubernetes_manifest" "settings" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "new", namespace = "default" }
    data       = { a = "1" }
  }
}
