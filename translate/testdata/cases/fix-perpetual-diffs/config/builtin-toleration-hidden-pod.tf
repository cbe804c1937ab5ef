resource "kubernetes_pod_v1" "builtin_toleration_hidden_pod" {
  metadata {
    name = "builtin-toleration-hidden-pod"
  }
  spec {
    container {
      name  = "web"
      image = "nginx:1.27"
    }
    toleration {
      key      = "node.kubernetes.io/not-ready"
      operator = "Exists"
    }
  }
  lifecycle {
    ignore_changes = [spec[0].toleration]
  }
}
