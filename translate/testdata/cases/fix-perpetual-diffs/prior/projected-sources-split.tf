resource "kubernetes_deployment_v1" "projected_sources_split" {
  metadata {
    name = "projected-sources-split"
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "web"
          image = "nginx:1.27"
        }
        volume {
          name = "all"
          projected {
            sources {
              # Settings that are not secret.
              config_map {
                name = "settings"
              }
              secret {
                name = "keys"
              }
            }
          }
        }
      }
    }
  }
}
