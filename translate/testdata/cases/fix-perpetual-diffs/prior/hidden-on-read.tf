resource "kubernetes_job_v1" "hidden_on_read" {
  metadata {
    name = "hidden-on-read"
  }
  spec {
    template {
      metadata {
        labels = { job-name = "hidden-on-read" }
      }
      spec {
        container {
          name  = "web"
          image = "nginx:1.27"
        }
      }
    }
  }
  wait_for_completion = false
}
