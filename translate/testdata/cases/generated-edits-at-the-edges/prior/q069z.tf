resource "kubernetes_service" "q069z" {
  metadata {
    name = "q069z"
  }
  spec {
    type = "ClusterIP"
    port {
      port = 80
    }
  }
}
