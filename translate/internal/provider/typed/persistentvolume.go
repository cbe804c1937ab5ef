package typed

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/check"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/value"
)

const volumeSource = "spec.persistent_volume_source"

func persistentVolume() *kind {
	return &kind{
		api: api(corev1.SchemeGroupVersion, "PersistentVolume"),
		rules: slices.Concat(diskRules(), nodeSelectorRules(), []mapper.Rule{
			{Name: "a volume always has a mode", Do: mapper.SendEmpty[corev1.PersistentVolumeSpec]("volume_mode")},
			{Name: "an empty node requirement is not sent", Do: mapper.OnEmpty[corev1.VolumeNodeAffinity](mapper.Skip, "required")},
		}),
		customize: []planRule{
			{name: "an Azure disk's kind must fit its address", in: since("1.13.3"), do: checkAzureDisk},
			{name: "a key of the source that is in the diff must change", in: since("1.13.3"), do: refuseIdleSource},
			{name: "a change to a scalar of the source replaces the volume", do: replaceOnNewSource},
		},
		update: []step{
			{name: "each changed field is sent", do: changedInSpec(
				"access_modes", "capacity", "claim_ref", "mount_options", "node_affinity", "persistent_volume_reclaim_policy", "storage_class_name")},
			{name: "a source whose maps or sets change is sent, but for a CSI one", do: patchSource("fc", "flex_volume", "rbd")},
			{name: "a changed CephFS source is sent", in: before("2.34.0"), do: patchSource("ceph_fs")},
		},
	}
}

// patchSource returns a step that sends a source in the form that it has in a
// pod, where its secret has no namespace.
func patchSource(names ...string) func(*write) error {
	return func(w *write) error {
		for _, name := range names {
			source := volumeSource + "." + name
			if !w.resends(source) {
				continue
			}
			if namespace := at(source + ".secret_ref.namespace"); w.planned.At(namespace) != nil {
				w.planned = w.planned.WithAt(namespace, nil)
			}
			if err := w.patch(source); err != nil {
				return err
			}
		}
		return nil
	}
}

func checkAzureDisk(e edit) ([]value.Path, error) {
	const disk = volumeSource + ".azure_disk"
	uri, diskKind := e.is(disk+".data_disk_uri").Text(), e.is(disk+".kind")
	var needs string
	switch managed := diskKind.Text() == "Managed"; {
	case diskKind.IsStandIn():
		return nil, nil
	case managed && strings.Contains(uri, "blob.core.windows.net"):
		needs = `Blob storage disks require configuration: kind = "Shared" or kind = "Dedicated"`
	case !managed && strings.Contains(uri, "/providers/Microsoft.Compute/disks/"):
		needs = `Managed disks require configuration: kind = "Managed"`
	default:
		return nil, nil
	}
	return nil, &resource.Error{Summary: "Unable to apply Azure Disk configuration", Detail: needs, Attribute: at(disk + ".kind")}
}

func replaceOnNewSource(e edit) ([]value.Path, error) {
	replace, _ := plan.ForceBelow(e.block, e.prior, e.planned, at(volumeSource))
	// The flag is set in the schema, which a second spec block shares.
	for _, path := range slices.Clone(replace) {
		for i := 1; i < max(e.was("spec").Len(), e.is("spec").Len()); i++ {
			replace = append(replace, slices.Concat(value.PathOf("spec", i), path[2:]))
		}
	}
	return replace, nil
}

func refuseIdleSource(e edit) ([]value.Path, error) {
	if _, idle := plan.ForceBelow(e.block, e.prior, e.planned, at(volumeSource)); len(idle) > 0 {
		return nil, &resource.Error{Summary: "ForceNew: No changes for " + check.FlatKey(idle[0]), Attribute: idle[0]}
	}
	return nil, nil
}
