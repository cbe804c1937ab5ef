resource "kubernetes_secret" "q094z" {
  metadata {
    name = "q094z"
  }
  data = {
    a = "b"
  }
}
