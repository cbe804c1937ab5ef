resource "kubernetes_persistent_volume" "q008z" {
  metadata {
    name = "q008z"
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
      }
    }
  }
}
