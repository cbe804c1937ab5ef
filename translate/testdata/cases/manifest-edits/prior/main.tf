resource "kubernetes_manifest" "replicas_changed" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "rep"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "rep" } }
      replicas = 2
      template = {
        metadata = {
          labels = { app = "rep" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "replicas_removed" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "reprm"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "reprm" } }
      replicas = 2
      template = {
        metadata = {
          labels = { app = "reprm" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "variable_added" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "envadd"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "envadd" } }
      template = {
        metadata = {
          labels = { app = "envadd" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "variable_removed" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "envrm"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "envrm" } }
      template = {
        metadata = {
          labels = { app = "envrm" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
            env   = [{ name = "A", value = "1" }, { name = "B", value = "2" }]
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "labels_changed" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "lab"
      namespace = "default"
      labels    = { a = "b" }
    }
    spec = {
      selector = { matchLabels = { app = "lab" } }
      template = {
        metadata = {
          labels = { app = "lab" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "labels_removed" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "labrm"
      namespace = "default"
      labels    = { a = "b" }
    }
    spec = {
      selector = { matchLabels = { app = "labrm" } }
      template = {
        metadata = {
          labels = { app = "labrm" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "annotation_added" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "annadd"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "annadd" } }
      template = {
        metadata = {
          labels = { app = "annadd" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "complete_probe_removed" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "proberm"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "proberm" } }
      template = {
        metadata = {
          labels = { app = "proberm" }
        }
        spec = {
          containers = [{
            name          = "app"
            image         = "nginx:1.27"
            livenessProbe = { exec = { command = ["a"] }, periodSeconds = 3, timeoutSeconds = 1, successThreshold = 1, failureThreshold = 3 }
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "port_added" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "portadd"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "portadd" } }
      template = {
        metadata = {
          labels = { app = "portadd" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "port_inserted" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "portins"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "portins" } }
      template = {
        metadata = {
          labels = { app = "portins" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
            ports = [{ containerPort = 80, protocol = "UDP" }]
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "volume_added" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "vols"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "vols" } }
      template = {
        metadata = {
          labels = { app = "vols" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
          }]
          volumes = [{ name = "a", configMap = { name = "a" } }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "renamed" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata = {
      name      = "a1"
      namespace = "default"
    }
    data = { a = "1" }
  }
}

resource "kubernetes_manifest" "manager_changed" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata = {
      name      = "fm"
      namespace = "default"
    }
    data = { a = "1" }
  }
}

resource "kubernetes_manifest" "timeouts_added" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata = {
      name      = "to"
      namespace = "default"
    }
    data = { a = "1" }
  }
}

resource "kubernetes_manifest" "key_removed" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata = {
      name      = "key"
      namespace = "default"
    }
    data = { a = "1", b = "2" }
  }
}

resource "kubernetes_manifest" "null_added" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata = {
      name      = "nul"
      namespace = "default"
    }
    data = { a = "1" }
  }
}

resource "kubernetes_manifest" "number_quoted" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata = {
      name      = "num"
      namespace = "default"
    }
    data = { a = 1 }
  }
}

resource "kubernetes_manifest" "object_to_map" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata = {
      name      = "typ"
      namespace = "default"
    }
    data = { a = "1" }
  }
}

resource "kubernetes_manifest" "data_becomes_computed" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata = {
      name      = "cf"
      namespace = "default"
    }
    data = { a = "1" }
  }
}

resource "kubernetes_manifest" "service_port_changed" {
  manifest = {
    apiVersion = "v1"
    kind       = "Service"
    metadata = {
      name      = "svc"
      namespace = "default"
    }
    spec = { ports = [{ port = 80 }] }
  }
}

resource "kubernetes_manifest" "autoscaler_changed" {
  manifest = {
    apiVersion = "autoscaling/v2"
    kind       = "HorizontalPodAutoscaler"
    metadata = {
      name      = "hpa"
      namespace = "default"
    }
    spec = { maxReplicas = 2, scaleTargetRef = { apiVersion = "apps/v1", kind = "Deployment", name = "x" } }
  }
}

resource "kubernetes_manifest" "defaulted_field_removed" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w1"
      namespace = "default"
    }
    spec = { size = 1, mode = "lifo" }
  }
}

resource "kubernetes_manifest" "open_field_retyped" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w2"
      namespace = "default"
    }
    spec = { values = { a = 1 } }
  }
}

resource "kubernetes_manifest" "keyed_item_inserted" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w3"
      namespace = "default"
    }
    spec = { users = [{ name = "a", role = "x" }] }
  }
}

resource "kubernetes_manifest" "open_field_removed" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w4"
      namespace = "default"
    }
    spec = { values = { a = 1 } }
  }
}

resource "kubernetes_manifest" "open_item_added" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w5"
      namespace = "default"
    }
    spec = { steps = [{ name = "a" }] }
  }
}

resource "kubernetes_manifest" "defaulted_object_removed" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w6"
      namespace = "default"
    }
    spec = { retry = { attempts = 1 } }
  }
}

resource "kubernetes_manifest" "schemaless_changed" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Blob"
    metadata = {
      name      = "b1"
      namespace = "default"
    }
    spec = { a = 1 }
  }
}

resource "kubernetes_manifest" "schemaless_unchanged" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Blob"
    metadata = {
      name      = "b2"
      namespace = "default"
      labels    = { a = "b" }
    }
    spec = { a = 1 }
  }
}

resource "kubernetes_manifest" "port_named" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w7"
      namespace = "default"
    }
    spec = { port = 80 }
  }
}
