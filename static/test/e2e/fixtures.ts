export const CLEAN = "No changes after apply";

export function configMap(name: string, value = '"hello"'): string {
  return `resource "kubernetes_config_map" "${name}" {
  metadata {
    name = "${name}"
  }
  data = {
    greeting = ${value}
  }
}
`;
}

export const POD = `resource "kubernetes_pod" "web" {
  metadata {
    name = "web"
  }
  spec {
    container {
      name  = "main"
      image = "nginx:1.27"
    }
  }
}
`;

/** The provider reads "0.5" back as "500m". The comment puts bytes and characters out of step. */
export const HALF_CPU = `# größe 🙂
resource "kubernetes_limit_range" "defaults" {
  metadata {
    name = "defaults"
  }
  spec {
    limit {
      type = "Container"
      default = {
        cpu = "0.5"
      }
    }
  }
}
`;
