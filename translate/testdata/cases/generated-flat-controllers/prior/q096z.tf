resource "kubernetes_replication_controller" "q096z" {
  metadata {
    name = "q096z"
    labels = {
      app = "q096z"
    }
  }
  spec {
    selector = {
      app = "q096z"
    }
    template {
      container {
        name = "app"
        image = "nginx:1"
      }
    }
  }
}
