data "kubernetes_secret_v1" "given" {
  metadata {
    name = "given"
  }
}

data "kubernetes_config_map_v1" "given" {
  metadata {
    name = "given"
  }
}

resource "kubernetes_config_map_v1" "seen" {
  metadata {
    name = "seen"
  }
  data = {
    secret = nonsensitive(jsonencode([for name in ["data", "binary_data", "immutable"] : data.kubernetes_secret_v1.given[name]]))
    map    = jsonencode([for name in ["data", "binary_data", "immutable"] : data.kubernetes_config_map_v1.given[name]])
    labels = jsonencode(data.kubernetes_config_map_v1.given.metadata[0].labels)
  }
}
