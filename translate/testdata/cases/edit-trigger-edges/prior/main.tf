resource "kubernetes_config_map_v1" "renamed" {
  metadata {
    name = "name-1"
  }
}

resource "kubernetes_config_map_v1" "by_unset_map" {
  metadata {
    name = "by-unset-map"
  }
  lifecycle {
    replace_triggered_by = [kubernetes_config_map_v1.renamed.metadata[0].labels]
  }
}

resource "kubernetes_config_map_v1" "by_unset_flag" {
  metadata {
    name = "by-unset-flag"
  }
  lifecycle {
    replace_triggered_by = [kubernetes_config_map_v1.renamed.immutable]
  }
}

resource "kubernetes_config_map_v1" "by_same_value" {
  metadata {
    name = "by-same-value"
  }
  lifecycle {
    replace_triggered_by = [kubernetes_config_map_v1.renamed.metadata[0].namespace]
  }
}

resource "terraform_data" "retyped" {
  input = ["a"]
}

resource "kubernetes_config_map_v1" "by_type" {
  metadata {
    name = "by-type"
  }
  lifecycle {
    replace_triggered_by = [terraform_data.retyped]
  }
}

resource "kubernetes_config_map_v1" "optional" {
  metadata {
    name = "optional"
  }
  count = 1
}

resource "kubernetes_config_map_v1" "by_no_instance" {
  metadata {
    name = "by-no-instance"
  }
  lifecycle {
    replace_triggered_by = [kubernetes_config_map_v1.optional]
  }
}
