resource "kubernetes_namespace_v1" "type_changed" {
  metadata {
    name = "type-changed"
  }
}

removed {
  from = kubernetes_namespace.type_changed
  lifecycle {
    destroy = false
  }
}

import {
  to = kubernetes_namespace_v1.type_changed
  id = "type-changed"
}
