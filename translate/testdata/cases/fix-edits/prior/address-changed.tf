resource "kubernetes_config_map_v1" "address_changed" {
  metadata {
    name = "address-changed"
  }
  data = { a = "1" }
}
