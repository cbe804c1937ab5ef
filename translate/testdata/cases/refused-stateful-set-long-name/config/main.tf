resource "kubernetes_stateful_set_v1" "db" {
  metadata {
    name = "analytics-production-eu-west-postgresql-read-replica-pool"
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
        }
      }
    }
  }
  timeouts {
    create = "10s"
  }
}
