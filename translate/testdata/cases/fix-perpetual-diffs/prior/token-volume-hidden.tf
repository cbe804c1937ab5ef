resource "kubernetes_deployment_v1" "token_volume_hidden" {
  metadata {
    name = "token-volume-hidden"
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
          volume_mount {
            name       = "default-token-vault"
            mount_path = "/vault"
          }
        }
        volume {
          name = "default-token-vault"
          secret {
            secret_name = "vault"
          }
        }
      }
    }
  }
}
