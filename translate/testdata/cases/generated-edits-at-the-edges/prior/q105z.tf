resource "kubernetes_validating_admission_policy_v1" "q105z" {
  metadata = {
    name = "q105z"
    labels = {
      a = "b"
    }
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
    }
    validations = [{
      expression = "true"
      message = "m"
      reason = "Invalid"
    }]
  }
}
