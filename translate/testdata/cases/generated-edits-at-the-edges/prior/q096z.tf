resource "kubernetes_secret" "q096z" {
  metadata {
    name = "q096z"
  }
  binary_data = {
    a = "Yg=="
  }
}
