resource "kubernetes_manifest" "defaulted" {
  manifest = {
    apiVersion = "example.com/v1"
    kind       = "Nully"
    metadata = {
      name      = "defaulted"
      namespace = "default"
    }
    spec = {
      a = "a"
      d = {}
    }
  }
}

resource "kubernetes_manifest" "nullable" {
  manifest = {
    apiVersion = "example.com/v1"
    kind       = "Nully"
    metadata = {
      name      = "nullable"
      namespace = "default"
    }
    spec = {
      a = "a"
      nullable = {}
    }
  }
}

resource "kubernetes_manifest" "inner" {
  manifest = {
    apiVersion = "example.com/v1"
    kind       = "Nully"
    metadata = {
      name      = "inner"
      namespace = "default"
    }
    spec = {
      a     = "a"
      inner = {}
    }
  }
}
