resource "kubernetes_persistent_volume" "shared" {
  metadata {
    name = "shared"
  }
  spec {
    access_modes = ["ReadWriteMany"]
    capacity     = { storage = "1Gi" }
    persistent_volume_source {
      ceph_fs {
        monitors = ["192.0.2.20:6789"]
        secret_ref {
          name      = "ceph"
          namespace = "storage"
        }
      }
    }
  }
}
