data "kubernetes_config_map_v1" "steady" {
  metadata {
    name = "steady"
  }
}

resource "kubernetes_config_map_v1" "copy" {
  metadata {
    name = "copy"
  }
  data = data.kubernetes_config_map_v1.steady.data
}
