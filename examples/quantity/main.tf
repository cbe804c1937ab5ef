resource "kubernetes_limit_range_v1" "defaults" {
  metadata {
    name = "defaults"
  }

  spec {
    limit {
      type = "Container"

      default = {
        cpu    = "0.5" # half a core
        memory = "1024Mi"
      }
    }
  }
}
