resource "kubernetes_config_map_v1" "kept" {
  metadata {
    name = "kept"
  }
}
