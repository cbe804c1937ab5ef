resource "kubernetes_secret" "q083z" {
  metadata {
    name = "q083z"
  }
  data = {
    a = "b"
  }
}
