resource "kubernetes_service" "q069z" {
  metadata {
    name = "q069z"
  }
  spec {
    type = "ExternalName"
    external_name = "a.b"
    port {
      port = 80
    }
  }
}
