package generate

import "slices"

const manifestType = "kubernetes_manifest"

func isPatch(typeName string) bool {
	return slices.Contains([]string{"labels", "annotations", "env", "config_map_v1_data", "secret_v1_data", "node_taint"}, kindOf(typeName))
}
