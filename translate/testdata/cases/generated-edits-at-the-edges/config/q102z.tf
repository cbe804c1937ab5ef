resource "kubernetes_csi_driver_v1" "q102z" {
  metadata {
    name = "q102z"
  }
}
