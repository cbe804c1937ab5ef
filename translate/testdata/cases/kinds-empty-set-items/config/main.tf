resource "kubernetes_endpoints" "subset" {
  metadata {
    name = "subset"
  }
  subset {}
}

resource "kubernetes_service_account" "sa-secret" {
  metadata {
    name = "sa-secret"
  }
  secret {}
}
