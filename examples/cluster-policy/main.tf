resource "kubernetes_pod_v1" "report" {
  metadata {
    name      = "report"
    namespace = "analytics"
  }

  spec {
    container {
      name  = "report"
      image = "python:3.13"
    }
  }
}
