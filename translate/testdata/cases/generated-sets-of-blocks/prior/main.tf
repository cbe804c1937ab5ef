resource "kubernetes_service_account_v1" "builder" {
  metadata {
    name = "builder"
  }
  image_pull_secret {
    name = "delta"
  }
  image_pull_secret {
    name = "beta"
  }
}

resource "kubernetes_endpoints_v1" "web" {
  metadata {
    name = "web"
  }
  subset {
    address {
      hostname = "alpha"
      ip       = "203.0.113.9"
    }
  }
  subset {
    address {
      ip        = "192.0.2.10"
      node_name = "alpha"
    }
    port {
      port = 80
    }
  }
}
