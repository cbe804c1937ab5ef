resource "kubernetes_csi_driver_v1" "q102z" {
  metadata {
    name = "q102z"
  }
  spec {
    attach_required = false
    pod_info_on_mount = true
    volume_lifecycle_modes = ["Persistent"]
  }
}
