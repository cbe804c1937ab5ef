resource "kubernetes_job" "q068z" {
  metadata {
    name = "q068z"
  }
  spec {
    template {
      metadata {
      }
      spec {
        restart_policy = "Never"
        container {
          name = "app"
          image = "nginx:1"
        }
      }
    }
  }
}
resource "kubernetes_config_map" "q068z" {
  metadata {
    name = "q068z"
  }
  data = {
    g = "x${kubernetes_job.q068z.metadata[0].generation}"
  }
}
