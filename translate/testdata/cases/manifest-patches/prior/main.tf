resource "kubernetes_config_map_v1_data" "c1" {
  metadata {
    name = "c1"
  }
  data = { a = "1", c = "3" }
}

resource "kubernetes_config_map_v1_data" "c2" {
  metadata {
    name = "c2"
  }
  data  = { a = "9" }
  force = true
}

resource "kubernetes_secret_v1_data" "s1" {
  metadata {
    name = "s1"
  }
  data = { b = "x" }
}

resource "kubernetes_labels" "n2" {
  api_version = "v1"
  kind        = "Node"
  metadata {
    name = "n2"
  }
  labels = { a = "b" }
}

resource "kubernetes_labels" "ns" {
  api_version = "v1"
  kind        = "Namespace"
  metadata {
    name = "default"
  }
  labels = {}
}

resource "kubernetes_annotations" "d1" {
  api_version = "apps/v1"
  kind        = "Deployment"
  metadata {
    name = "d1"
  }
  template_annotations = { a = "b" }
}

resource "kubernetes_env" "d2" {
  api_version = "apps/v1"
  kind        = "Deployment"
  metadata {
    name = "d2"
  }
  container = "app"
  force     = true
  env {
    name  = "Z"
    value = "3"
  }
  env {
    name  = "A"
    value = ""
  }
  env {
    name  = "X"
    value = "1"
  }
}

resource "kubernetes_env" "d3" {
  api_version = "apps/v1"
  kind        = "Deployment"
  metadata {
    name = "d3"
  }
  init_container = "init"
  env {
    name = "A"
    value_from {
      secret_key_ref {
        name = "s"
        key  = "k"
      }
    }
  }
  env {
    name = "B"
    value_from {
      config_map_key_ref {
        name     = "s"
        key      = "k"
        optional = true
      }
    }
  }
}
