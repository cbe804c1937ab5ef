resource "kubernetes_service_v1" "api" {
  metadata {
    name = "api"
  }

  spec {
    selector = { app = "api" }

    # With no target_port, this should lead to 9090.
    port {
      name = "metrics"
      port = 9090
    }

    port {
      name        = "http"
      port        = 80
      target_port = 8080
    }
  }
}
