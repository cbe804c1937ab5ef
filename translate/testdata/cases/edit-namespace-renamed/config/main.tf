resource "kubernetes_namespace_v1" "team" {
  metadata {
    name = "team-b"
  }
}

resource "kubernetes_config_map_v1" "inside" {
  metadata {
    name      = "inside"
    namespace = kubernetes_namespace_v1.team.metadata[0].name
  }
  data = { a = "1" }
}

resource "kubernetes_config_map_v1" "by_id" {
  metadata {
    name      = "by-id"
    namespace = kubernetes_namespace_v1.team.id
  }
  data = { a = "1" }
}

resource "kubernetes_config_map_v1" "uid" {
  metadata {
    name = "uid"
  }
  data = { uid = kubernetes_namespace_v1.team.metadata[0].uid }
}

data "kubernetes_config_map_v1" "inside" {
  metadata {
    name      = "inside"
    namespace = kubernetes_config_map_v1.inside.metadata[0].namespace
  }
}

resource "kubernetes_config_map_v1" "copy" {
  metadata {
    name = "copy"
  }
  data = data.kubernetes_config_map_v1.inside.data
}

