resource "kubernetes_stateful_set" "q059z" {
  metadata {
    name = "q059z"
  }
  wait_for_rollout = false
  spec {
    service_name = "s"
    update_strategy {
      type = "OnDelete"
    }
    selector {
      match_labels = {
        app = "q059z"
      }
    }
    template {
      metadata {
        labels = {
          app = "q059z"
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
