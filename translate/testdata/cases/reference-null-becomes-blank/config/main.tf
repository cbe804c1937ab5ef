resource "kubernetes_service_v1" "s" {
  metadata {
    name = "s"

  }
  spec {
    type     = "ClusterIP"
    selector = { app = "s" }
    port {
      port = 80
    }

  }
}
resource "kubernetes_ingress_v1" "i" {
  metadata {
    name = "i"
  }
  spec {
    default_backend {
      service {
        name = kubernetes_service_v1.s.metadata[0].name
        port {
          name   = kubernetes_service_v1.s.spec[0].port[0].name
          number = kubernetes_service_v1.s.spec[0].port[0].port
        }
      }
    }
  }
}
