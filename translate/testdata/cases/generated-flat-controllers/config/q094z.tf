resource "kubernetes_replication_controller" "q094z" {
  metadata {
    name = "q094z"
    labels = {
      app = "q094z"
    }
  }
  spec {
    selector = {
      app = "q094z"
    }
    template {
      container {
        name = "a"
        image = "c"
      }
    }
  }
}
