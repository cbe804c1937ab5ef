resource "kubernetes_service_v1" "stale_default" {
  metadata {
    name = "stale-default"
  }
  spec {
    port {
      name        = "http"
      port        = 8080
      target_port = 8080
    }
  }
}
