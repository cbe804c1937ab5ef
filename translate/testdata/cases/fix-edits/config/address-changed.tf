resource "kubernetes_config_map_v1" "address_changed_2" {
  metadata {
    name = "address-changed"
  }
  data = { a = "1" }
}

moved {
  from = kubernetes_config_map_v1.address_changed
  to   = kubernetes_config_map_v1.address_changed_2
}
