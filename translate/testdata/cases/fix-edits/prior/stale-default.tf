resource "kubernetes_service_v1" "stale_default" {
  metadata {
    name = "stale-default"
  }
  spec {
    port {
      name = "http"
      port = 80
    }
  }
}
