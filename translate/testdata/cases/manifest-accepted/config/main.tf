resource "kubernetes_manifest" "quantity_canonical" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "cpu-one"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "cpu_one" } }
      template = {
        metadata = {
          labels = { app = "cpu_one" }
        }
        spec = {
          containers = [{
            name      = "app"
            image     = "nginx:1.27"
            resources = { limits = { cpu = 1 } }
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "quantity_in_a_computed_map" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "cpu-cf"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "cpu_cf" } }
      template = {
        metadata = {
          labels = { app = "cpu_cf" }
        }
        spec = {
          containers = [{
            name      = "app"
            image     = "nginx:1.27"
            resources = { limits = { cpu = 0.5 } }
          }]
        }
      }
    }
  }
  computed_fields = ["spec.template.spec.containers[0].resources.limits"]
}

resource "kubernetes_manifest" "empty_resources" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "empty-res"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "empty_res" } }
      template = {
        metadata = {
          labels = { app = "empty_res" }
        }
        spec = {
          containers = [{
            name      = "app"
            image     = "nginx:1.27"
            resources = {}
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "empty_annotations" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name        = "empty-top"
      namespace   = "default"
      annotations = {}
    }
    spec = {
      selector = { matchLabels = { app = "empty_top" } }
      template = {
        metadata = {
          labels = { app = "empty_top" }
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

resource "kubernetes_manifest" "nothing_computed" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "nocf"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "nocf" } }
      template = {
        metadata = {
          labels = { app = "nocf" }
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
  computed_fields = []
}

resource "kubernetes_manifest" "port_on_two_protocols" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "dupport"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "dupport" } }
      template = {
        metadata = {
          labels = { app = "dupport" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
            ports = [{ containerPort = 53 }, { containerPort = 53, protocol = "UDP" }]
          }]
        }
      }
    }
  }
}

resource "kubernetes_manifest" "null_affinity" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "nullaff"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "nullaff" } }
      template = {
        metadata = {
          labels = { app = "nullaff" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
          }]
          affinity = null
        }
      }
    }
  }
}

resource "kubernetes_manifest" "null_timestamp" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "ctnull"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "ctnull" } }
      template = {
        metadata = {
          labels            = { app = "ctnull" }
          creationTimestamp = null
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

resource "kubernetes_manifest" "deprecated_account_field" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata = {
      name      = "sa"
      namespace = "default"
    }
    spec = {
      selector = { matchLabels = { app = "sa" } }
      template = {
        metadata = {
          labels = { app = "sa" }
        }
        spec = {
          containers = [{
            name  = "app"
            image = "nginx:1.27"
          }]
          serviceAccount = "default"
        }
      }
    }
  }
}

resource "kubernetes_manifest" "scalars_as_strings" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata = {
      name      = "bignum"
      namespace = "default"
    }
    data = { a = 12345678901, b = true, c = 0.1 }
  }
}

resource "kubernetes_manifest" "pod" {
  manifest = {
    apiVersion = "v1"
    kind       = "Pod"
    metadata = {
      name      = "pod"
      namespace = "default"
    }
    spec = { containers = [{ name = "a", image = "b" }] }
  }
}

resource "kubernetes_manifest" "job" {
  manifest = {
    apiVersion = "batch/v1"
    kind       = "Job"
    metadata = {
      name      = "job"
      namespace = "default"
    }
    spec = { template = { spec = { restartPolicy = "Never", containers = [{ name = "a", image = "b" }] } } }
  }
}

resource "kubernetes_manifest" "computed_string_data" {
  manifest = {
    apiVersion = "v1"
    kind       = "Secret"
    metadata = {
      name      = "seccf"
      namespace = "default"
    }
    stringData = { a = "b" }
  }
  computed_fields = ["stringData"]
}

resource "kubernetes_manifest" "target_port_in_quotes" {
  manifest = {
    apiVersion = "v1"
    kind       = "Service"
    metadata = {
      name      = "svc"
      namespace = "default"
    }
    spec = { ports = [{ port = 80, targetPort = "8080" }] }
  }
}

resource "kubernetes_manifest" "empty_ingress_rule" {
  manifest = {
    apiVersion = "networking.k8s.io/v1"
    kind       = "NetworkPolicy"
    metadata = {
      name      = "np"
      namespace = "default"
    }
    spec = { podSelector = {}, ingress = [{}] }
  }
}

resource "kubernetes_manifest" "claim_templates" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "StatefulSet"
    metadata = {
      name      = "sts"
      namespace = "default"
    }
    spec = {
      selector             = { matchLabels = { app = "sts" } }
      serviceName          = "a"
      volumeClaimTemplates = [{ metadata = { name = "d" }, spec = { accessModes = ["ReadWriteOnce"], resources = { requests = { storage = "1Gi" } } } }]
      template = {
        metadata = {
          labels = { app = "sts" }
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

resource "kubernetes_manifest" "zeros_in_an_open_field" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w-empty"
      namespace = "default"
    }
    spec = { values = { a = {}, b = [], c = "" } }
  }
}

resource "kubernetes_manifest" "defaults_in_a_map" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w-pool2"
      namespace = "default"
    }
    spec = { pools = { a = { max = 2 } } }
  }
}

resource "kubernetes_manifest" "zeros_in_a_custom_resource" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w-zero"
      namespace = "default"
    }
    spec = { enabled = false, tags = [], notes = {}, ratio = 0.1, port = "80" }
  }
}

resource "kubernetes_manifest" "open_list_items" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w-steps"
      namespace = "default"
    }
    spec = { steps = [{ name = "a", with = { x = 1 } }, { name = "b" }, { with = "s" }] }
  }
}

resource "kubernetes_manifest" "no_open_list_items" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w-steps0"
      namespace = "default"
    }
    spec = { steps = [] }
  }
}

resource "kubernetes_manifest" "open_map" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Widget"
    metadata = {
      name      = "w-anys"
      namespace = "default"
    }
    spec = { anys = { a = { x = 1 } } }
  }
}

resource "kubernetes_manifest" "schemaless" {
  manifest = {
    apiVersion = "shop.example/v1"
    kind       = "Blob"
    metadata = {
      name      = "b-ok"
      namespace = "default"
      labels    = { a = "b" }
    }
    spec = { a = 1, b = { c = [1, "x"] } }
  }
}
