resource "kubernetes_validating_admission_policy_v1" "q105z" {
  metadata = {
    name = "q105z"
  }
  spec = {
    audit_annotations = []
    failure_policy = "Ignore"
    match_constraints = {
      resource_rules = [{
        api_groups = ["x.io"]
        api_versions = ["v1"]
        operations = ["CREATE"]
        resources = ["a"]
      }]
      object_selector = {
        label_selector = {
          match_labels = {
            a = "b"
          }
        }
      }
    }
    validations = [{
      expression = "true"
      message = "n"
      reason = "Invalid"
    }]
  }
}
