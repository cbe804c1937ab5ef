resource "kubernetes_deployment_v1" "d" {
  metadata {
    name = "d"

  }
  spec {

    selector {
      match_labels = { app = "d" }
    }
    template {
      metadata {
        labels      = { app = "d" }
        annotations = {}
      }
      spec {
        container {
          name  = "app"
          image = "nginx:1"

        }

      }
    }
  }

}
resource "kubernetes_config_map_v1" "g" {
  metadata {
    name = "g"
  }
  data = { g = kubernetes_deployment_v1.d.metadata[0].generation, v = "1" }

}
