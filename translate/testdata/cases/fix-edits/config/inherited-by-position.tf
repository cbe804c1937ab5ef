resource "kubernetes_service_v1" "inherited_by_position" {
  metadata {
    name = "inherited-by-position"
  }
  spec {
    port {
      name        = "metrics"
      port        = 9090
      target_port = 9090
    }
  }
}
