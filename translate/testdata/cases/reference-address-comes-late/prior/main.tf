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
  data = { ip = try(kubernetes_service_v1.s.status[0].load_balancer[0].ingress[0].ip, "none") }

}
