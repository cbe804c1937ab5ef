resource "kubernetes_validating_webhook_configuration_v1" "empty_block_dropped" {
  metadata {
    name = "empty-block-dropped"
  }
  webhook {
    name                      = "check.example.com"
    admission_review_versions = ["v1"]
    side_effects              = "None"
    namespace_selector {}
    client_config {
      url = "https://check.example.com"
    }
    rule {
      api_groups   = ["example.com"]
      api_versions = ["v1"]
      operations   = ["CREATE"]
      resources    = ["widgets"]
    }
  }
}
