module "plain" {
  source = "./one"
  name   = "plain"
}

moved {
  from = kubernetes_config_map_v1.plain
  to   = module.plain.kubernetes_config_map_v1.this
}

module "new" {
  source = "./one"
  name   = "old"
}

moved {
  from = module.old
  to   = module.new
}

module "many" {
  source   = "./one"
  for_each = toset(["0"])
  name     = "many-${each.key}"
}

moved {
  from = module.many[0]
  to   = module.many["0"]
}

resource "kubernetes_config_map_v1" "gains" {
  metadata {
    name = "gains"
  }
  data  = { a = "1" }
  count = 1
}

resource "kubernetes_config_map_v1" "loses" {
  metadata {
    name = "loses"
  }
  data = { a = "1" }
}

removed {
  from = kubernetes_config_map_v1.left
  lifecycle {
    destroy = false
  }
}

removed {
  from = module.gone
  lifecycle {
    destroy = false
  }
}

removed {
  from = kubernetes_config_map_v1.dropped
}

resource "kubernetes_config_map_v1" "third" {
  metadata {
    name = "chain"
  }
  data = { a = "1" }
}

moved {
  from = kubernetes_config_map_v1.chain
  to   = kubernetes_config_map_v1.second
}

moved {
  from = kubernetes_config_map_v1.second
  to   = kubernetes_config_map_v1.third
}

resource "kubernetes_secret_v1" "legacy" {
  metadata {
    name = "legacy"
  }
  data = { a = "1" }
}

removed {
  from = kubernetes_secret.legacy
  lifecycle {
    destroy = false
  }
}

import {
  to = kubernetes_secret_v1.legacy
  id = "default/legacy"
}

resource "kubernetes_deployment_v1" "app" {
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

removed {
  from = kubernetes_deployment.app
  lifecycle {
    destroy = false
  }
}

import {
  to = kubernetes_deployment_v1.app
  id = "default/app"
}

resource "kubernetes_config_map_v1" "outside" {
  metadata {
    name = "outside-${each.key}"
  }
  data     = { a = "2" }
  for_each = toset(["x"])
}

import {
  for_each = toset(["x"])
  to       = kubernetes_config_map_v1.outside[each.key]
  id       = "default/outside-${each.key}"
}
