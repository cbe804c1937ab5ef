resource "kubernetes_persistent_volume" "q000z" {
  metadata {
    name = "q000z"
  }
  spec {
    access_modes = ["ReadWriteOnce"]
    capacity = {
      storage = "1Gi"
    }
    persistent_volume_source {
      host_path {
        path = "/a"
      }
    }
  }
}
