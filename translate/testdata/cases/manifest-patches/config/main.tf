resource "kubernetes_config_map_v1_data" "c1" {
  metadata {
    name = "c1"
  }
  data = { d = "4" }
}

resource "kubernetes_secret_v1_data" "s1" {
  metadata {
    name = "s1"
  }
  data  = { a = "y" }
  force = true
}

resource "kubernetes_labels" "n2" {
  api_version = "v1"
  kind        = "Node"
  metadata {
    name = "n2"
  }
  labels        = { c = "b" }
  field_manager = "o"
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
  annotations = { a = "b" }
}

resource "kubernetes_env" "d2" {
  api_version = "apps/v1"
  kind        = "Deployment"
  metadata {
    name = "d2"
  }
  container = "app"
  env {
    name  = "A"
    value = "1"
  }
  env {
    name  = "Z"
    value = "3"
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

data "kubernetes_nodes" "a" {
  metadata {
    labels = { pool = "a" }
  }
}

data "kubernetes_all_namespaces" "a" {}

data "kubernetes_server_version" "a" {}

data "kubernetes_resource" "a" {
  api_version = "v1"
  kind        = "Service"
  metadata {
    name = "kubernetes"
  }
}

data "kubernetes_resources" "a" {
  api_version    = "v1"
  kind           = "ConfigMap"
  label_selector = "x in (z)"
}

resource "kubernetes_config_map_v1" "out" {
  metadata {
    name = "out"
  }
  data = {
    node        = jsonencode([for n in data.kubernetes_nodes.a.nodes : [n.metadata[0].labels, n.spec[0].pod_cidr]])
    addresses   = jsonencode(local.status.addresses)
    machine     = local.status.node_info[0].machine_id
    capacity    = jsonencode(local.status.capacity)
    heartbeat   = local.status.conditions[0].last_heartbeat_time
    namespaces  = jsonencode(data.kubernetes_all_namespaces.a)
    version     = data.kubernetes_server_version.a.version
    minor       = data.kubernetes_server_version.a.minor
    git_version = data.kubernetes_server_version.a.git_version
    ports       = jsonencode(data.kubernetes_resource.a.object.spec.ports)
    selected    = jsonencode([for o in data.kubernetes_resources.a.objects : o.metadata.name])
  }
}
locals {
  status = data.kubernetes_nodes.a.nodes[0].status[0]
}
