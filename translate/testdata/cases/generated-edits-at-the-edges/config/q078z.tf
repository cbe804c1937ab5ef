resource "kubernetes_config_map" "q078z" {
  metadata {
    name = "q078z"
  }
  binary_data = {
    a = "Yg=="
  }
}
