resource "kubernetes_deployment_v1" "added_by_server_default" {
  metadata {
    name = "added-by-server-default"
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "web"
          image = "nginx:1.27"
          readiness_probe {
            http_get {
              port = 80 # the health port
              path = "/"
            }
          }
        }
      }
    }
  }
}
