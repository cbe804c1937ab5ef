resource "kubernetes_horizontal_pod_autoscaler_v2" "q112z" {
  metadata {
    name = "q112z"
  }
  spec {
    max_replicas = 5
    scale_target_ref {
      kind = "Deployment"
      name = "a"
      api_version = "apps/v1"
    }
    behavior {
      scale_up {
        select_policy = "Max"
        policy {
          type = "Pods"
          value = 1
          period_seconds = 10
        }
      }
    }
  }
}
