# Runs the playground and the API. The server keeps no state, so any replica can
# answer any request.

terraform {
  required_providers {
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = "~> 3.0"
    }
  }
}

variable "image" {
  description = "The image built from tfkube's Dockerfile, where the cluster can pull it."
  type        = string
  default     = "tfkube:local"
}

variable "replicas" {
  type    = number
  default = 2
}

locals {
  labels = { "app.kubernetes.io/name" = "tfkube" }
}

resource "kubernetes_namespace_v1" "tfkube" {
  metadata {
    name   = "tfkube"
    labels = { "pod-security.kubernetes.io/enforce" = "restricted" }
  }
}

resource "kubernetes_deployment_v1" "tfkube" {
  metadata {
    name      = "tfkube"
    namespace = kubernetes_namespace_v1.tfkube.id
    labels    = local.labels
  }

  spec {
    replicas = var.replicas

    selector {
      match_labels = local.labels
    }

    template {
      metadata {
        labels = local.labels
      }

      spec {
        automount_service_account_token = false

        security_context {
          run_as_non_root = true
          run_as_user     = 65532
          run_as_group    = 65532

          seccomp_profile {
            type = "RuntimeDefault"
          }
        }

        container {
          name  = "tfkube"
          image = var.image
          args  = ["serve", "--listen", ":8080"]

          port {
            name           = "http"
            container_port = 8080
          }

          resources {
            requests = { cpu = "250m", memory = "128Mi" }
            limits   = { cpu = "2", memory = "1Gi" }
          }

          readiness_probe {
            http_get {
              path = "/healthz"
              port = "http"
            }
          }

          security_context {
            allow_privilege_escalation = false
            read_only_root_filesystem  = true
            run_as_non_root            = true

            capabilities {
              drop = ["ALL"]
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_service_v1" "tfkube" {
  metadata {
    name      = "tfkube"
    namespace = kubernetes_namespace_v1.tfkube.id
  }

  spec {
    selector = local.labels

    port {
      name        = "http"
      port        = 80
      target_port = "http"
    }
  }
}

# The server never opens a connection, so none is allowed.
resource "kubernetes_network_policy_v1" "no_egress" {
  metadata {
    name      = "no-egress"
    namespace = kubernetes_namespace_v1.tfkube.id
  }

  spec {
    policy_types = ["Egress"]

    pod_selector {
      match_labels = local.labels
    }
  }
}
