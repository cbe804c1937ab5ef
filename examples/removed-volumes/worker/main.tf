variable "name" {
  type = string
}

variable "secrets" {
  type    = list(string)
  default = []
}

resource "kubernetes_deployment" "worker" {
  metadata {
    name = var.name
  }

  spec {
    selector {
      match_labels = { app = var.name }
    }

    template {
      metadata {
        labels = { app = var.name }
      }

      spec {
        container {
          name  = "worker"
          image = "alpine:3.20"
        }

        dynamic "volume" {
          for_each = var.secrets

          content {
            name = volume.value

            secret {
              secret_name = volume.value
            }
          }
        }

        # The volumes "queues" and "certificates" were removed here.
      }
    }
  }
}
