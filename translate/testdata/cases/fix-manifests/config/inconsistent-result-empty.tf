resource "kubernetes_manifest" "inconsistent_result_empty" {
  manifest = {
    apiVersion = "v1"
    kind       = "Pod"
    metadata   = { name = "inconsistent-result-empty", namespace = "default" }
    spec = {
      automountServiceAccountToken = false
      containers = [{
        name  = "web"
        image = "nginx:1.27"
        env   = [{ name = "PREFIX" }, { name = "SUFFIX" }]
      }]
    }
  }
}
