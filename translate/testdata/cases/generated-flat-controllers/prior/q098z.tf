resource "kubernetes_deployment" "q098z" {
  metadata {
    name = "q098z"
  }
  wait_for_rollout = false
  spec {
    selector {
      match_labels = {
        app = "q098z"
      }
    }
    template {
      metadata {
        labels = {
          app = "q098z"
        }
      }
      spec {
        container {
          name = "app"
          image = "nginx:1"
          resources {
            limits {
              cpu = "1"
              memory = "1Gi"
            }
          }
        }
      }
    }
  }
}
