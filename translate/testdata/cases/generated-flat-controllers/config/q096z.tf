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
      metadata {
        labels = {
          app = "q096z"
        }
      }
      spec {
        hostname = "x"
        container {
          name = "app"
          image = "nginx:1"
        }
      }
    }
  }
}
