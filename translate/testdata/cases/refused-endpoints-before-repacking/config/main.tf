resource "kubernetes_endpoints" "signals" {
  metadata {
    name = "signals"
  }
  subset {
    address {
      ip = "192.0.2.9"
    }
    port {
      name     = "admin"
      port     = 8080
      protocol = "TCP"
    }
    port {
      name     = "dns"
      port     = 53
      protocol = "UDP"
    }
    port {
      name     = "http"
      port     = 80
      protocol = "TCP"
    }
    port {
      name     = "signal"
      port     = 2905
      protocol = "SCTP"
    }
  }
}
