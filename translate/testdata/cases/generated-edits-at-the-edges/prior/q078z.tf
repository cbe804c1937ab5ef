resource "kubernetes_config_map" "q078z" {
  metadata {
    name = "q078z"
  }
  data = {
    a = "b"
  }
}
