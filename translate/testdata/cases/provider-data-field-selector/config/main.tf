data "kubernetes_resources" "web" {
  api_version    = "apps/v1"
  kind           = "Deployment"
  field_selector = "metadata.name=web,status.replicas=0"
}
resource "kubernetes_config_map_v1" "web-out" {
  metadata {
    name = "web-out"
  }
  data = {
    v = length(data.kubernetes_resources.web.objects)
  }
}
