resource "kubernetes_persistent_volume" "q006z" {
  metadata {
    name = "q006z"
  }
  spec {
    access_modes = ["ReadWriteOnce"]
    capacity = {
      storage = "1Gi"
    }
    persistent_volume_source {
      csi {
        driver = "d.io"
        volume_handle = "h"
        volume_attributes = {
          a = "1"
        }
      }
    }
  }
}
