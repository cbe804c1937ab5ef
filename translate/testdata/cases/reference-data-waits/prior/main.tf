resource "kubernetes_config_map_v1" "source" {
  metadata {
    name = "source"
  }
  data = { a = "1" }
}

resource "kubernetes_config_map_v1" "steady" {
  metadata {
    name = "steady"
  }
  data = { a = "1" }
}

resource "kubernetes_config_map_v1" "shrinks" {
  metadata {
    name = "shrinks-${count.index}"
  }
  count = 2
}

module "copy" {
  source   = "./copy"
  for_each = { edited = 1, same = 0 }
  name     = each.key
  value    = each.value
}
