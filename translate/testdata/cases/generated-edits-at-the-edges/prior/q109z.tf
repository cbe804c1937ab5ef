resource "kubernetes_token_request_v1" "q109z" {
  metadata {
    name = kubernetes_service_account_v1.q109z.metadata[0].name
  }
  spec {
    audiences = ["a"]
  }
}
resource "kubernetes_service_account_v1" "q109z" {
  metadata {
    name = "q109z"
  }
}
