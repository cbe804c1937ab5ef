resource "kubernetes_service_v1" "peers" {
  metadata {
    name = "peers"
  }
  spec {
    cluster_ip       = "None"
    ip_family_policy = "PreferDualStack"
    ip_families      = ["IPv4", "IPv6"]
    port {
      port = 80
    }
  }
}
