resource "kubernetes_secret" "q094z" {
  metadata {
    name = "q094z"
  }
  binary_data = {
    a = "Yg=="
  }
}
