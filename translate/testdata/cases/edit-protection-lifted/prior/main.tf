resource "kubernetes_config_map_v1" "c" {
  metadata {
    name = "c"
  }
  data  = {}
  count = 1
  lifecycle {
    prevent_destroy = true
  }
}
