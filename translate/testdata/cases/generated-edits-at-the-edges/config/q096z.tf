resource "kubernetes_secret" "q096z" {
  metadata {
    name = "q096z"
  }
}
