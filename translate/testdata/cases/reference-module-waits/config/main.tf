resource "kubernetes_config_map_v1" "edited" {
  metadata {
    name = "edited"
  }
  data = { a = "2" }
}

resource "kubernetes_config_map_v1" "steady" {
  metadata {
    name = "steady"
  }
  data       = { a = "1" }
  depends_on = [kubernetes_config_map_v1.edited]
}

module "reader" {
  source     = "./reader"
  depends_on = [kubernetes_config_map_v1.steady]
}

data "kubernetes_config_map_v1" "steady" {
  metadata {
    name = "steady"
  }
  depends_on = [kubernetes_config_map_v1.steady]
}

resource "kubernetes_config_map_v1" "direct" {
  metadata {
    name = "direct"
  }
  data = data.kubernetes_config_map_v1.steady.data
}
