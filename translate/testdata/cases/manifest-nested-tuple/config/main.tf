resource "kubernetes_manifest" "web" {
  manifest = {
    apiVersion = "example.com/v1"
    kind       = "Appset"
    metadata = {
      name      = "web"
      namespace = "default"
    }
    spec = {
      generators = [{
        list = {
          elements = [{
            a = "b"
            }, {
            a = "c"
          }]
        }
      }]
    }
  }
}
