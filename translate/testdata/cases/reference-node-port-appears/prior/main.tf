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
resource "kubernetes_config_map_v1" "g" {
  metadata {
    name = "g"
  }
  data = { p = kubernetes_service_v1.s.spec[0].port[0].node_port, v = "1" }

}
