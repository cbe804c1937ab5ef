package registry

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/tfkube/tfkube/translate/internal/version"
)

var dataSourceRefs = version.Since("1.24")

// dataSources keeps a claim's two ways of naming a source in step. The older
// way only ever named a claim or a snapshot, and anything else in it is dropped.
func dataSources(spec *corev1.PersistentVolumeClaimSpec, old *corev1.PersistentVolumeClaim, v version.Version) {
	if ref := spec.DataSourceRef; ref != nil && ptr.Deref(ref.Namespace, "") != "" {
		spec.DataSourceRef = nil // behind a feature gate in every version
	}
	if ref := spec.DataSourceRef; ref != nil {
		if spec.DataSource == nil {
			spec.DataSource = &corev1.TypedLocalObjectReference{APIGroup: ref.APIGroup, Kind: ref.Kind, Name: ref.Name}
		}
		return
	}
	source := spec.DataSource
	if source == nil {
		return
	}
	group := ptr.Deref(source.APIGroup, "")
	understood := group == "" && source.Kind == "PersistentVolumeClaim" || group == "snapshot.storage.k8s.io" && source.Kind == "VolumeSnapshot"
	switch {
	case !understood && (old == nil || old.Spec.DataSource == nil):
		spec.DataSource = nil
	case dataSourceRefs.Has(v):
		spec.DataSourceRef = &corev1.TypedObjectReference{APIGroup: source.APIGroup, Kind: source.Kind, Name: source.Name}
	}
}
