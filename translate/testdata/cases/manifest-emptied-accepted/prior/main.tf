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
      d = {
        x = 1
      }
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
      nullable = {
        x = 1
      }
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
      a = "a"
      inner = {
        x = 1
      }
    }
  }
}
