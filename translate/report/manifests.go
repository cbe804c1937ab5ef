package report

import (
	"cmp"
	"slices"

	"github.com/tfkube/tfkube/translate"
)

// Manifest is an object that a conversion prints.
type Manifest struct {
	Address string
	// Wave is one digit. kubectl accepts manifests that are sorted by it.
	Wave int

	object *translate.Object
	// patch is set if object holds only the fields that the resource changes.
	patch bool
}

// Manifests returns the objects of a conversion by wave, and within a wave in
// the order that Terraform creates them.
func Manifests(result *translate.Result, opts Options) []Manifest {
	manifests := make([]Manifest, 0, len(result.Resources))
	for _, resource := range result.Resources {
		object := resource.Manifest
		if opts.Live {
			object = resource.Live
		}
		if object != nil {
			manifests = append(manifests, Manifest{resource.Address, wave(object.Kind), object, resource.Partial && !opts.Live})
		}
	}
	slices.SortStableFunc(manifests, func(a, b Manifest) int { return cmp.Compare(a.Wave, b.Wave) })
	return manifests
}

// wave puts a kind after those that the server looks up when it admits one. A
// configuration may name them without a reference that Terraform could follow.
func wave(kind string) int {
	switch kind {
	case "Namespace", "CustomResourceDefinition":
		return 1
	case "ServiceAccount", "Role", "ClusterRole", "LimitRange", "ResourceQuota", "PodSecurityPolicy",
		"PriorityClass", "RuntimeClass", "StorageClass", "IngressClass":
		return 2
	case "Secret", "ConfigMap", "RoleBinding", "ClusterRoleBinding", "PersistentVolume", "PersistentVolumeClaim", "Service":
		return 3
	case "APIService", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration":
		return 5 // these send requests to workloads, and fail them until those run
	default:
		return 4
	}
}
