resource "kubernetes_cron_job" "leap" {
  metadata {
    name = "leap"
  }
  spec {
    schedule = "0 0 29 2 *"
    job_template {
      metadata {}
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
  }
}
