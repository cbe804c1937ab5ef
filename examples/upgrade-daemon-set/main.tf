resource "kubernetes_daemonset" "log_agent" {
  metadata {
    name = "log-agent"
  }

  spec {
    selector {
      match_labels = { app = "log-agent" }
    }

    template {
      metadata {
        labels = { app = "log-agent" }
      }

      spec {
        container {
          name  = "agent"
          image = "fluent/fluent-bit:3.1"

          volume_mount {
            name       = "buffer"
            mount_path = "/var/buffer"
          }
        }

        volume {
          name = "buffer"

          empty_dir {}
        }
      }
    }
  }
}
