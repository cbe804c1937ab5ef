resource "kubernetes_persistent_volume_claim_v1" "database" {
  metadata {
    name = "database"
  }

  spec {
    access_modes = ["ReadWriteOnce"]

    resources {
      requests = { storage = "20Gi" }
    }
  }
}
