resource "kubernetes_service_v1" "s" {
  metadata {
    name = "s"

  }
  spec {
    type     = "ClusterIP"
    selector = { app = "s" }
    port {
      port = 80
    }

  }
}
resource "kubernetes_config_map_v1" "c" {
  metadata {
    name = "c"
  }
  data = {}

}
resource "kubernetes_secret_v1" "x" {
  metadata {
    name = "x"
  }
}
resource "kubernetes_namespace_v1" "n" {
  metadata {
    name = "n"
  }
}
resource "kubernetes_service_account_v1" "a" {
  metadata {
    name = "a"
  }
}
resource "kubernetes_manifest" "m" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "m", namespace = "default" }
    data       = { l = jsonencode(kubernetes_namespace_v1.n.metadata[0].labels) }
  }
}
resource "kubernetes_config_map_v1" "l" {
  metadata {
    name        = "l"
    labels      = kubernetes_namespace_v1.n.metadata[0].labels
    annotations = merge(kubernetes_namespace_v1.n.metadata[0].annotations, { a = "b" })
  }
  data = { n = coalesce(kubernetes_service_v1.s.spec[0].port[0].name, "http") }

}
resource "kubernetes_config_map_v1" "j0" {
  metadata {
    name = "j0"
  }
  data = { v = jsonencode(kubernetes_config_map_v1.c.data), id = kubernetes_config_map_v1.c.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j1" {
  metadata {
    name = "j1"
  }
  data = { v = jsonencode(kubernetes_config_map_v1.c.immutable), id = kubernetes_config_map_v1.c.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j2" {
  metadata {
    name = "j2"
  }
  data = { v = jsonencode(kubernetes_config_map_v1.c.binary_data), id = kubernetes_config_map_v1.c.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j3" {
  metadata {
    name = "j3"
  }
  data = { v = jsonencode(kubernetes_config_map_v1.c.metadata[0].generate_name), id = kubernetes_config_map_v1.c.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j4" {
  metadata {
    name = "j4"
  }
  data = { v = jsonencode(kubernetes_secret_v1.x.data), id = kubernetes_secret_v1.x.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j5" {
  metadata {
    name = "j5"
  }
  data = { v = jsonencode(kubernetes_secret_v1.x.binary_data), id = kubernetes_secret_v1.x.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j6" {
  metadata {
    name = "j6"
  }
  data = { v = jsonencode(kubernetes_secret_v1.x.immutable), id = kubernetes_secret_v1.x.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j7" {
  metadata {
    name = "j7"
  }
  data = { v = jsonencode(kubernetes_secret_v1.x.data_wo_revision), id = kubernetes_secret_v1.x.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j8" {
  metadata {
    name = "j8"
  }
  data = { v = jsonencode(kubernetes_service_account_v1.a.image_pull_secret), id = kubernetes_service_account_v1.a.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j9" {
  metadata {
    name = "j9"
  }
  data = { v = jsonencode(kubernetes_service_account_v1.a.timeouts), id = kubernetes_service_account_v1.a.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j10" {
  metadata {
    name = "j10"
  }
  data = { v = jsonencode(kubernetes_namespace_v1.n.wait_for_default_service_account), id = kubernetes_namespace_v1.n.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j11" {
  metadata {
    name = "j11"
  }
  data = { v = jsonencode(kubernetes_service_v1.s.spec[0].load_balancer_source_ranges), id = kubernetes_service_v1.s.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j12" {
  metadata {
    name = "j12"
  }
  data = { v = jsonencode(kubernetes_service_v1.s.spec[0].publish_not_ready_addresses), id = kubernetes_service_v1.s.metadata[0].uid != "" }

}
resource "kubernetes_config_map_v1" "j13" {
  metadata {
    name = "j13"
  }
  data = { v = jsonencode(kubernetes_service_v1.s.spec[0].load_balancer_ip), id = kubernetes_service_v1.s.metadata[0].uid != "" }

}
