resource "kubernetes_config_map_v1" "source" {
  metadata {
    name = "source"
  }
  data = { a = "2" }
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
  count = 1
}

locals {
  name = kubernetes_config_map_v1.source.metadata[0].name
}

data "kubernetes_config_map_v1" "direct" {
  metadata {
    name = kubernetes_config_map_v1.source.metadata[0].name
  }
}

resource "kubernetes_config_map_v1" "from_direct" {
  metadata {
    name = "from-direct"
  }
  data = data.kubernetes_config_map_v1.direct.data
}

data "kubernetes_config_map_v1" "local" {
  metadata {
    name = local.name
  }
}

resource "kubernetes_config_map_v1" "from_local" {
  metadata {
    name = "from-local"
  }
  data = data.kubernetes_config_map_v1.local.data
}

data "kubernetes_config_map_v1" "checked" {
  metadata {
    name = local.name
  }
  lifecycle {
    postcondition {
      condition     = self.id != ""
      error_message = "It is missing."
    }
  }
}

resource "kubernetes_config_map_v1" "from_checked" {
  metadata {
    name = "from-checked"
  }
  data = data.kubernetes_config_map_v1.checked.data
}

data "kubernetes_config_map_v1" "chained" {
  metadata {
    name = "source"
  }
  depends_on = [data.kubernetes_config_map_v1.direct]
}

resource "kubernetes_config_map_v1" "from_chained" {
  metadata {
    name = "from-chained"
  }
  data = data.kubernetes_config_map_v1.chained.data
}

data "kubernetes_config_map_v1" "deletion" {
  metadata {
    name = "steady"
  }
  depends_on = [kubernetes_config_map_v1.shrinks]
}

resource "kubernetes_config_map_v1" "from_deletion" {
  metadata {
    name = "from-deletion"
  }
  data = data.kubernetes_config_map_v1.deletion.data
}

data "kubernetes_config_map_v1" "module" {
  metadata {
    name = "steady"
  }
  depends_on = [module.copy]
}

resource "kubernetes_config_map_v1" "from_module" {
  metadata {
    name = "from-module"
  }
  data = data.kubernetes_config_map_v1.module.data
}

module "copy" {
  source   = "./copy"
  for_each = { edited = 2, same = 0 }
  name     = each.key
  value    = each.value
}
