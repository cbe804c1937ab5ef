resource "terraform_data" "app" {
  input = { name = "same", version = 1 }
}

resource "kubernetes_config_map_v1" "named" {
  metadata {
    name = terraform_data.app.output.name
  }
}

resource "kubernetes_config_map_v1" "by_input" {
  metadata {
    name = "by-input"
  }
  data = { name = terraform_data.app.input.name }
}

resource "kubernetes_config_map_v1" "trigger_added" {
  metadata {
    name = "trigger-added"
  }
}

resource "terraform_data" "grown" {
  count = 1
}

resource "kubernetes_config_map_v1" "by_new_instance" {
  metadata {
    name = "by-new-instance"
  }
  lifecycle {
    replace_triggered_by = [terraform_data.grown]
  }
}

resource "kubernetes_config_map_v1" "source" {
  metadata {
    name = "source"
  }
  data = { a = "1" }
}

resource "terraform_data" "link" {
  lifecycle {
    replace_triggered_by = [kubernetes_config_map_v1.source]
  }
}

resource "kubernetes_config_map_v1" "by_chain" {
  metadata {
    name = "by-chain"
  }
  lifecycle {
    replace_triggered_by = [terraform_data.link]
  }
}

resource "terraform_data" "frozen" {
  input = 1
  lifecycle {
    ignore_changes = [input]
  }
}

resource "kubernetes_config_map_v1" "by_ignored" {
  metadata {
    name = "by-ignored"
  }
  data = { a = terraform_data.frozen.output }
  lifecycle {
    replace_triggered_by = [terraform_data.frozen]
  }
}

resource "terraform_data" "old" {
  input = 1
}

resource "kubernetes_config_map_v1" "by_moved" {
  metadata {
    name = "by-moved"
  }
  lifecycle {
    replace_triggered_by = [terraform_data.old]
  }
}
