resource "kubernetes_config_map_v1" "settings" {
  metadata {
    generate_name = "settings-"
    labels        = { by = kubernetes_secret_v1.base.metadata[0].name }
  }
  data      = { a = "1" }
  immutable = true
  lifecycle {
    create_before_destroy = true
  }
}

resource "kubernetes_secret_v1" "base" {
  metadata {
    name = "base-1"
  }
}

resource "kubernetes_deployment_v1" "web" {
  metadata {
    name = "web"
  }
  spec {
    replicas = 0
    selector {
      match_labels = { app = "a" }
    }
    template {
      metadata {
        labels = { app = "a" }
      }
      spec {
        container {
          name  = "a"
          image = "nginx:1.27"
          env_from {
            config_map_ref {
              name = kubernetes_config_map_v1.settings.metadata[0].name
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_config_map_v1" "source" {
  metadata {
    name = "source"
  }
  data = { a = "1" }
}

resource "kubernetes_deployment_v1" "rolls" {
  metadata {
    name = "rolls"
  }
  spec {
    replicas = 0
    selector {
      match_labels = { app = "a" }
    }
    template {
      metadata {
        labels      = { app = "a" }
        annotations = { version = sha1(jsonencode(kubernetes_config_map_v1.source.data)) }
      }
      spec {
        container {
          name  = "a"
          image = "nginx:1.27"
        }
      }
    }
  }
}

resource "kubernetes_config_map_v1" "frozen" {
  metadata {
    name = "frozen"
  }
  data = { a = "1" }
  lifecycle {
    ignore_changes = all
  }
}

resource "kubernetes_config_map_v1" "part" {
  metadata {
    name = "part"
  }
  data = { a = "1", b = "1" }
  lifecycle {
    ignore_changes = [data["a"]]
  }
}

resource "terraform_data" "version" {
  input = "1"
}

resource "kubernetes_config_map_v1" "triggered" {
  metadata {
    name = "triggered"
  }
  data = { a = "1" }
  lifecycle {
    replace_triggered_by = [terraform_data.version]
  }
}

resource "kubernetes_config_map_v1" "by_uid" {
  metadata {
    name = "by-uid"
  }
  data = { a = "1" }
  lifecycle {
    replace_triggered_by = [kubernetes_secret_v1.base.metadata[0].uid]
  }
}

resource "kubernetes_config_map_v1" "not_by_id" {
  metadata {
    name = "not-by-id"
  }
  data = { a = "1" }
  lifecycle {
    replace_triggered_by = [kubernetes_config_map_v1.source.id]
  }
}

resource "kubernetes_config_map_v1" "concealed" {
  metadata {
    name = "concealed"
  }
  data = { a = "1" }
}

resource "kubernetes_config_map_v1" "revealed" {
  metadata {
    name = "revealed"
  }
  data = { a = sensitive("1") }
}

resource "kubernetes_config_map_v1" "counts" {
  metadata {
    name = "counts"
  }
  data = { a = kubernetes_config_map_v1.source.metadata[0].resource_version != "" }
}

