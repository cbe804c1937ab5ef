data "kubernetes_resources" "web" {
  api_version    = "apps/v1"
  kind           = "Deployment"
  label_selector = "g=web"
}
resource "kubernetes_config_map_v1" "web-out" {
  metadata {
    name = "web-out"
  }
  data = {
    v = join(",", data.kubernetes_resources.web.objects[*].metadata.name)
  }
}
