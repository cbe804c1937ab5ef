resource "kubernetes_persistent_volume_claim" "q018z" {
  metadata {
    name = "q018z"
    labels = {
      a = "b"
    }
  }
  wait_until_bound = false
  spec {
    access_modes = ["ReadWriteOnce"]
    resources {
      requests = {
        storage = "1Gi"
      }
      limits = {
        storage = "2048Mi"
      }
    }
  }
}
