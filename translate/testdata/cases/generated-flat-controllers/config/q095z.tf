resource "kubernetes_replication_controller" "q095z" {
  metadata {
    name = "q095z"
    labels = {
      app = "q095z"
    }
  }
  spec {
    selector = {
      app = "q095z"
    }
    template {
      metadata {
        labels = {
          app = "q095z"
        }
      }
      spec {
        container {
          name = "app"
          image = "nginx:1"
        }
      }
    }
  }
}
