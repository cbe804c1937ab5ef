package typed_test

import (
	"fmt"
	"testing"

	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/provider/typed"
	"github.com/tfkube/tfkube/translate/internal/value/valuetest"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// The outcomes are those of the real provider, on cases that the oracle reduced.
func TestCustomizedPlans(t *testing.T) {
	const (
		volume = `{"spec":[{"volume_mode":"Filesystem","persistent_volume_source":[%s]}]}`
		claim  = `{"spec":[{"resources":[%s]}]}`
		source = "spec[0].persistent_volume_source[0]."
		idle   = "ForceNew: No changes for spec.0.persistent_volume_source.0."
	)
	for _, tt := range []struct{ name, release, shape, prior, config, want string }{
		{"scalar of a source", "3.1.0", volume, `{"nfs":[{"path":"/a"}]}`, `{"nfs":[{"path":"/b"}]}`, "[" + source + "nfs[0].path]"},
		{"source without scalars", "3.1.0", volume, `{}`, `{"ceph_fs":[{"monitors":["a"]}]}`, "[]"},
		{"map of a source", "3.1.0", volume, `{"csi":[{"volume_attributes":{"a":"1"}}]}`, `{"csi":[{"volume_attributes":{"a":"2"}}]}`, "[]"},
		{"key with a dot", "3.1.0", volume, `{"csi":[{"volume_attributes":{"a.b":"1"}}]}`, `{"csi":[{}]}`, idle + "csi.0.volume_attributes.a.b"},
		{"false in a new source", "3.1.0", volume, `{}`, `{"nfs":[{"path":"/a","read_only":false}]}`, idle + "nfs.0.read_only"},
		{"false in a new source, while it was skipped", "1.11.0", volume, `{}`, `{"nfs":[{"path":"/a","read_only":false}]}`, "[" + source + "nfs[0].path]"},
		{"element that stays", "3.1.0", volume, `{"ceph_fs":[{"monitors":["a"]}]}`, `{"ceph_fs":[{"monitors":["a","b"]}]}`, idle + "ceph_fs.0.monitors"},
		{"equal limits", "3.1.0", claim, `{"limits":{"storage":"1Gi"}}`, `{"limits":{"storage":"1024Mi"}}`, "[spec[0].resources[0].limits]"},
		{"equal requests", "3.1.0", claim, `{"requests":{"storage":"1Gi"}}`, `{"requests":{"storage":"1024Mi"}}`, "[]"},
		{"unknown limits", "3.1.0", claim, `{"requests":{"storage":"1Gi"}}`, `{"limits":"?"}`, "[spec[0].resources[0].limits]"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			typeName := map[string]string{volume: "kubernetes_persistent_volume", claim: "kubernetes_persistent_volume_claim"}[tt.shape]
			_, replace, err := typed.Resource(release.Load(version.Must(tt.release)), typeName).Plan(nil,
				valuetest.Parse(t, fmt.Sprintf(tt.shape, tt.prior)), valuetest.Parse(t, fmt.Sprintf(tt.shape, tt.config)))
			got := fmt.Sprint(replace)
			if err != nil {
				got = err.Error()
			}
			if got != tt.want {
				t.Errorf("got %s, want %s", got, tt.want)
			}
		})
	}
}
