resource "kubernetes_service_account" "autoscaler" {
  metadata {
    name = "autoscaler"
  }
}

locals {
  token = kubernetes_service_account.autoscaler.default_secret_name
}

resource "kubernetes_deployment" "autoscaler" {
  metadata {
    name = "autoscaler"
  }

  spec {
    selector {
      match_labels = { app = "autoscaler" }
    }

    template {
      metadata {
        labels = { app = "autoscaler" }
      }

      spec {
        service_account_name = kubernetes_service_account.autoscaler.metadata[0].name

        container {
          name  = "autoscaler"
          image = "alpine:3.20"

          volume_mount {
            name       = local.token
            mount_path = "/var/run/secrets/kubernetes.io/serviceaccount"
            read_only  = true
          }
        }

        volume {
          name = local.token

          secret {
            secret_name = local.token
          }
        }
      }
    }
  }
}
