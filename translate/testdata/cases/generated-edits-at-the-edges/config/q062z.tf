resource "kubernetes_stateful_set" "q062z" {
  metadata {
    name = "q062z"
  }
  wait_for_rollout = false
  spec {
    service_name = "s"
    selector {
      match_labels = {
        app = "q062z"
      }
    }
    template {
      metadata {
        labels = {
          app = "q062z"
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
