package typed

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
)

// podVolumeRules hold for the volumes of a pod. Their schema is partly that of a
// persistent volume, so it has attributes that a pod has no field for.
func podVolumeRules() []mapper.Rule {
	return slices.Concat(diskRules(), claimRules(), []mapper.Rule{
		{Name: "a pod has no local volumes", Do: mapper.Ignored[corev1.Volume]("local")},
		{Name: "a CSI volume is not converted", In: before("2.9.0"), Do: mapper.Ignored[corev1.Volume]("csi")},
		{Name: "a CephFS volume is not converted", In: since("2.34.0"), Do: mapper.Ignored[corev1.Volume]("ceph_fs")},
		{Name: "a pod's secrets are in its own namespace", Do: mapper.Ignored[corev1.LocalObjectReference]("namespace")},
		{Name: "a pod's Azure secret is in its own namespace", Do: mapper.Ignored[corev1.AzureFileVolumeSource]("secret_namespace")},
		{Name: "a CSI volume always has a file system", Do: mapper.SendEmpty[corev1.CSIVolumeSource]("fs_type")},
		{Name: "a claim template without metadata reads as no block", Do: mapper.HideEmpty[corev1.PersistentVolumeClaimTemplate]("metadata")},

		{Name: "file modes are octal", Do: mapper.Octal[any]("default_mode", "mode")},
		{Name: "an empty item crashes", Do: mapper.OnEmpty[any](mapper.Crash, "items")},
		{Name: "an unset mode is parsed", In: before("1.13.0"), Do: mapper.SendEmpty[corev1.DownwardAPIVolumeFile]("mode")},

		{Name: "each projected block is a source of its own", Do: mapper.Split[corev1.ProjectedVolumeSource]("sources",
			"secret", "config_map", "downward_api", "service_account_token")},
		{Name: "a projected config map's optional is not read", Do: mapper.NotRead[corev1.ConfigMapProjection]("optional")},

		{Name: "an empty size limit is parsed", In: between("1.13.0", "1.13.2"), Do: mapper.SendEmpty[corev1.EmptyDirVolumeSource]("size_limit")},
		{Name: "a missing size limit crashes", In: between("1.13.0", "1.13.1"), Do: mapper.ReadCrashes("an empty_dir that has no size limit",
			func(dir *corev1.EmptyDirVolumeSource) bool { return dir.SizeLimit == nil })},
	})
}

// diskRules hold for the volume sources that pods and persistent volumes share.
func diskRules() []mapper.Rule {
	return []mapper.Rule{
		{Name: "a host path always has a type", Do: mapper.SendEmpty[corev1.HostPathVolumeSource]("type")},
		{Name: "unset options of an Azure disk are sent empty", Do: mapper.SendEmpty[corev1.AzureDiskVolumeSource]("caching_mode", "fs_type")},
	}
}

func claimRules() []mapper.Rule {
	return []mapper.Rule{
		{Name: "a claim's requests must stay below its limits", Do: mapper.Ceiling[corev1.VolumeResourceRequirements]("limits")},
	}
}
