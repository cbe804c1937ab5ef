resource "kubernetes_config_map_v1" "kept" {
  metadata {
    name = "kept"
  }
}

resource "kubernetes_config_map_v1" "idle" {
  metadata {
    name = "Not_Valid"
  }
  count = 0
}
