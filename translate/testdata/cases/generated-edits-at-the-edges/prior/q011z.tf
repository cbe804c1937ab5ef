resource "kubernetes_persistent_volume" "q011z" {
  metadata {
    name = "q011z"
  }
  spec {
    access_modes = ["ReadWriteOnce"]
    capacity = {
      storage = "1Gi"
    }
    persistent_volume_source {
      ceph_fs {
        monitors = ["a:1"]
      }
    }
  }
}
