variable "name" {}
variable "value" {}

resource "kubernetes_config_map_v1" "own" {
  metadata {
    name = var.name
  }
  data = { a = var.value }
}

data "kubernetes_config_map_v1" "own" {
  metadata {
    name = kubernetes_config_map_v1.own.metadata[0].name
  }
}

resource "kubernetes_config_map_v1" "copy" {
  metadata {
    name = "${var.name}-copy"
  }
  data = data.kubernetes_config_map_v1.own.data
}
