resource "kubernetes_manifest" "inconsistent_result" {
  manifest = {
    apiVersion = "v1"
    kind       = "Secret"
    metadata   = { name = "inconsistent-result", namespace = "default" }
    stringData = { password = "correct-horse" }
  }
  computed_fields = ["metadata.annotations", "metadata.labels", "stringData"]
}
