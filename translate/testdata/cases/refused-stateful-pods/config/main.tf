resource "kubernetes_stateful_set_v1" "db" {
  metadata {
    name = "db"
  }
  spec {
    service_name = "db"
    selector {
      match_labels = { app = "db" }
    }
    template {
      metadata {
        labels = { app = "db" }
      }
      spec {
        container {
          name  = "db"
          image = "postgres:17"
          volume_mount {
            name       = "data"
            mount_path = "/data"
          }
        }
      }
    }
  }
  timeouts {
    create = "10s"
  }
}
