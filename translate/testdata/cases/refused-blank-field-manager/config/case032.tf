resource "kubernetes_secret_v1_data" "case032" {
  data = {
    greeting = "héllo"
    user     = "root"
  }
  field_manager = ""
  force         = true
  metadata {
    name      = "case032"
    namespace = "apps"
  }
}
