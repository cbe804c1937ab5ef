resource "kubernetes_manifest" "quota" {
  manifest = {
    apiVersion = "v1"
    kind       = "ResourceQuota"

    metadata = {
      name      = "team"
      namespace = "default"
    }

    spec = {
      hard = {
        "limits.cpu" = "4000m"
        "pods"       = "20"
      }
    }
  }
}
