resource "kubernetes_pod" "thumbnailer" {
  metadata {
    name = "thumbnailer"
  }

  spec {
    automount_service_account_token = true

    container {
      name  = "thumbnailer"
      image = "nginx:1.27"

      volume_mount {
        name       = "uploads"
        mount_path = "/srv/uploads"
      }
    }

    volume {
      name = "uploads"

      persistent_volume_claim {
        claim_name = "uploads"
      }
    }
  }
}
