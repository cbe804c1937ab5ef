resource "kubernetes_manifest" "settings" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "old", namespace = "default" }
    data       = { a = "1" }
  }
}
