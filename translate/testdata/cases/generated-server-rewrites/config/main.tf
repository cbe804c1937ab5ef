resource "kubernetes_horizontal_pod_autoscaler_v2beta2" "reordered" {
  metadata {
    name = "reordered"
  }
  spec {
    max_replicas = 10
    scale_target_ref {
      api_version = "apps/v1"
      kind        = "Deployment"
      name        = "web"
    }
    metric {
      type = "Resource"
      resource {
        name = "cpu"
        target {
          type                = "Utilization"
          average_utilization = 50
        }
      }
    }
    metric {
      type = "Resource"
      resource {
        name = "memory"
        target {
          type                = "Utilization"
          average_utilization = 80
        }
      }
    }
  }
}

resource "kubernetes_horizontal_pod_autoscaler_v2beta2" "average" {
  metadata {
    name = "average"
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

resource "kubernetes_limit_range_v1" "unnamed" {
  metadata {
    generate_name = "limits-"
  }
}

resource "kubernetes_job_v1" "tracked" {
  metadata {
    name = "tracked"
  }
  spec {
    template {
      metadata {}
      spec {
        restart_policy = "Never"
        container {
          name  = "task"
          image = "busybox"
        }
      }
    }
  }
}
