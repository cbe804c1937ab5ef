resource "kubernetes_config_map_v1" "clock" {
  metadata {
    name = "clock"
  }
  data = { at = timestamp() }
}

resource "kubernetes_config_map_v1" "ignored" {
  metadata {
    name        = "ignored"
    annotations = { id = uuid() }
  }
  data = { a = "1" }
  lifecycle {
    ignore_changes = [metadata[0].annotations]
  }
}

data "kubernetes_namespace_v1" "default" {
  metadata {
    name = "default"
  }
  depends_on = [kubernetes_config_map_v1.clock]
}

resource "kubernetes_config_map_v1" "follows" {
  metadata {
    name = "follows"
  }
  data = { id = data.kubernetes_namespace_v1.default.id }
}

resource "kubernetes_config_map_v1" "steady" {
  metadata {
    name = "steady"
  }
  data = { name = data.kubernetes_namespace_v1.default.metadata[0].name }
}

