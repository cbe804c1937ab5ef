resource "kubernetes_manifest" "inconsistent_result_quantity" {
  manifest = {
    apiVersion = "v1"
    kind       = "ResourceQuota"
    metadata   = { name = "inconsistent-result-quantity", namespace = "kube-public" }
    spec = {
      hard = { memory = "512Mi" }
    }
  }
}
