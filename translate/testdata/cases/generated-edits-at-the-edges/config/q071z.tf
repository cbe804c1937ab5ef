resource "kubernetes_service" "q071z" {
  metadata {
    name = "q071z"
  }
  spec {
    type = "NodePort"
    port {
      port = 80
    }
  }
}
