resource "kubernetes_labels" "object_shared" {
  api_version = "v1"
  kind        = "Namespace"
  metadata {
    name = "default"
  }
  labels        = { team = "a" }
  field_manager = "labels.object_shared"
}

resource "kubernetes_annotations" "object_shared" {
  api_version = "v1"
  kind        = "Namespace"
  metadata {
    name = "default"
  }
  annotations   = { owner = "a" }
  field_manager = "annotations.object_shared"
}
