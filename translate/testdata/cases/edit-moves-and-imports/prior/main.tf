resource "kubernetes_config_map_v1" "plain" {
  metadata {
    name = "plain"
  }
  data = { a = "1" }
}

module "old" {
  source = "./one"
  name   = "old"
}

module "many" {
  source = "./one"
  count  = 2
  name   = "many-${count.index}"
}

resource "kubernetes_config_map_v1" "gains" {
  metadata {
    name = "gains"
  }
  data = { a = "1" }
}

resource "kubernetes_config_map_v1" "loses" {
  metadata {
    name = "loses"
  }
  data  = { a = "1" }
  count = 1
}

resource "kubernetes_config_map_v1" "left" {
  metadata {
    name = "left"
  }
  data = { a = "1" }
}

module "gone" {
  source = "./one"
  name   = "gone"
}

resource "kubernetes_config_map_v1" "chain" {
  metadata {
    name = "chain"
  }
  data = { a = "1" }
}

resource "kubernetes_secret" "legacy" {
  metadata {
    name = "legacy"
  }
  data = { a = "1" }
}

resource "kubernetes_deployment" "app" {
  metadata {
    name = "app"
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
        }
      }
    }
  }
}

resource "kubernetes_config_map_v1" "dropped" {
  metadata {
    name = "dropped"
  }
  data = { a = "1" }
}

