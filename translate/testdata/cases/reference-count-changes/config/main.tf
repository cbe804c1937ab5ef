resource "kubernetes_deployment_v1" "web" {
  metadata {
    name = "web"
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "app"
          image = "nginx:2"
        }
      }
    }
  }
}

resource "kubernetes_config_map_v1" "first" {
  metadata {
    name = "first"
  }
  count = kubernetes_deployment_v1.web.metadata[0].generation == 1 ? 1 : 0
}

resource "kubernetes_config_map_v1" "each" {
  metadata {
    name = "each-${count.index}"
  }
  count = kubernetes_deployment_v1.web.metadata[0].generation
}
