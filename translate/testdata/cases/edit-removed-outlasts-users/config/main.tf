resource "kubernetes_config_map_v1" "new" {
  metadata {
    name = "settings"
  }
  data = { a = "1" }
  lifecycle {
    create_before_destroy = true
  }
}

resource "kubernetes_config_map_v1" "user" {
  metadata {
    name = "user"
  }
  data = { uid = kubernetes_config_map_v1.new.metadata[0].uid }
}
