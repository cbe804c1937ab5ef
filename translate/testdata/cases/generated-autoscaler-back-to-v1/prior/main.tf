resource "kubernetes_horizontal_pod_autoscaler" "web" {
  metadata {
    name = "web"
  }
  spec {
    max_replicas = 10
    scale_target_ref {
      api_version = "apps/v1"
      kind        = "Deployment"
      name        = "web"
    }
    metric {
      type = "Object"
      object {
        described_object {
          api_version = "v1"
          kind        = "Service"
          name        = "web"
        }
        metric {
          name = "requests"
        }
        target {
          type          = "AverageValue"
          average_value = "10"
        }
      }
    }
  }
}
