resource "kubernetes_secret_v1" "q099z" {
  metadata {
    name = "q099z"
  }
  data_wo = {
    a = "c"
  }
}
