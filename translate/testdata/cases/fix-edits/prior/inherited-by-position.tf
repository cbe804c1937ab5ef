resource "kubernetes_service_v1" "inherited_by_position" {
  metadata {
    name = "inherited-by-position"
  }
  spec {
    port {
      name = "http"
      port = 80
    }
    port {
      name = "metrics"
      port = 9090
    }
  }
}
