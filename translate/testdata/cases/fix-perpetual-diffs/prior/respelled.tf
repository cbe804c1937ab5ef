resource "kubernetes_deployment_v1" "respelled" {
  metadata {
    name = "respelled"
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
        }
        volume {
          name = "keys"
          secret {
            secret_name  = "keys"
            default_mode = "0044"
          }
        }
      }
    }
  }
}
