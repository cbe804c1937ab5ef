resource "kubernetes_service_v1" "web" {
  metadata {
    name = "web"
  }
  spec {
    cluster_ip = "None"
    selector   = { app = "web" }
    port {
      port = 80
    }
  }
  wait_for_load_balancer = false
}
