resource "kubernetes_service" "q071z" {
  metadata {
    name = "q071z"
  }
  spec {
    type = "LoadBalancer"
    port {
      port = 80
    }
  }
}
