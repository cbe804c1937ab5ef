resource "kubernetes_config_map" "q079z" {
  metadata {
    name = "q079z"
  }
}
