resource "kubernetes_manifest" "object_by_dot" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "object-by-dot", namespace = "default" }
    data       = { a = "2", b = "2" }
  }
  lifecycle {
    ignore_changes = [manifest.data.a]
  }
}

resource "kubernetes_manifest" "object_by_brackets" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "object-by-brackets", namespace = "default" }
    data       = { a = "2", b = "2" }
  }
  lifecycle {
    ignore_changes = [manifest.data["a"]]
  }
}

resource "kubernetes_manifest" "map_by_dot" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "map-by-dot", namespace = "default" }
    data       = tomap({ a = "2", b = "2" })
  }
  lifecycle {
    ignore_changes = [manifest.data.a]
  }
}

resource "kubernetes_manifest" "map_by_brackets" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "map-by-brackets", namespace = "default" }
    data       = tomap({ a = "2", b = "2" })
  }
  lifecycle {
    ignore_changes = [manifest.data["a"]]
  }
}

resource "kubernetes_manifest" "brackets_on_the_way" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "brackets-on-the-way", namespace = "default" }
    data       = { a = "2", b = "2" }
  }
  lifecycle {
    ignore_changes = [manifest["data"].a]
  }
}

resource "kubernetes_manifest" "brackets_at_the_top" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "brackets-at-the-top", namespace = "default" }
    data       = { a = "2", b = "2" }
  }
  lifecycle {
    ignore_changes = [manifest["data"]]
  }
}

resource "kubernetes_manifest" "absent_by_brackets" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "absent-by-brackets", namespace = "default" }
    data       = { a = "2", b = "2" }
  }
  lifecycle {
    ignore_changes = [manifest.data["z"]]
  }
}

resource "kubernetes_manifest" "added_to_object" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "added-to-object", namespace = "default" }
    data       = { a = "2", b = "1" }
  }
  lifecycle {
    ignore_changes = [manifest.data.a]
  }
}

resource "kubernetes_manifest" "removed_from_object" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "removed-from-object", namespace = "default" }
    data       = { b = "1" }
  }
  lifecycle {
    ignore_changes = [manifest.data.a]
  }
}

resource "kubernetes_manifest" "added_to_map" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "added-to-map", namespace = "default" }
    data       = tomap({ a = "2", b = "1" })
  }
  lifecycle {
    ignore_changes = [manifest.data["a"]]
  }
}

resource "kubernetes_manifest" "removed_from_map" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "removed-from-map", namespace = "default" }
    data       = tomap({ b = "1" })
  }
  lifecycle {
    ignore_changes = [manifest.data["a"]]
  }
}

resource "kubernetes_manifest" "added_parent" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "added-parent", namespace = "default" }
    data       = { a = "2" }
  }
  lifecycle {
    ignore_changes = [manifest.data["a"]]
  }
}
