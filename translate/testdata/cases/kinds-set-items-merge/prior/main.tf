resource "kubernetes_endpoints_v1" "db" {
  metadata {
    name = "db"
  }
  subset {
    address {
      hostname = "alpha"
      ip       = "203.0.113.9"
    }
    address {
      ip = "203.0.113.9"
    }
    address {
      ip = "198.51.100.7"
    }
  }
}
