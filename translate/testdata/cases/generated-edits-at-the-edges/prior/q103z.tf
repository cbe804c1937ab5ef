resource "kubernetes_ingress_class_v1" "q103z" {
  metadata {
    name = "q103z"
  }
  spec {
    controller = "a.b/c"
  }
}
resource "kubernetes_config_map" "q103z" {
  metadata {
    name = "q103z"
  }
  data = {
    g = "x${kubernetes_ingress_class_v1.q103z.metadata[0].generation}"
  }
}
