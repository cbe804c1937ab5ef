resource "kubernetes_manifest" "inconsistent_result_yaml" {
  manifest        = yamldecode(file("${path.module}/quota.yaml"))
  computed_fields = ["metadata.annotations", "metadata.labels", "spec.hard"]
}
