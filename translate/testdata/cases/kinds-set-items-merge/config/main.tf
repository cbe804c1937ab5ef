resource "kubernetes_endpoints_v1" "db" {
  metadata {
    name = "db"
  }
  subset {
    address {
      hostname = ""
      ip       = "203.0.113.9"
    }
    address {
      ip = "203.0.113.9"
    }
    address {
      ip = "192.0.2.11"
    }
  }
}
