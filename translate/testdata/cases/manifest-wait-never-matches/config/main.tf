resource "kubernetes_manifest" "web" {
  manifest = {
    apiVersion = "v1"
    kind       = "Service"
    metadata = {
      name      = "web"
      namespace = "default"
    }
    spec = {
      selector = {
        a = "b"
      }
      ports = [{
        port = 80
      }]
    }
  }
  wait {
    fields = {
      "spec.selector.a" = "b"
    }
  }
  timeouts {
    create = "6s"
  }
}
