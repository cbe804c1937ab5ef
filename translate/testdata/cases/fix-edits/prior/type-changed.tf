resource "kubernetes_namespace" "type_changed" {
  metadata {
    name = "type-changed"
  }
}
