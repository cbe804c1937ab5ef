package typed

import (
	"cmp"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// dataSource reads one object by its name.
type dataSource struct{ binding }

func newDataSource(r *release.Release, typeName string) *dataSource {
	block := r.DataSource(typeName)
	if block == nil {
		return nil
	}
	k := kindOf(typeName)
	if k == nil {
		return nil
	}
	rules := slices.Concat(commonRules(), k.rules, k.dataRules, metadataRules(before("2.25.0")))
	return &dataSource{binding{k, typeName, r.Version(), block, mapper.New(r.Version(), rules)}}
}

// Read implements [resource.Data].
func (d *dataSource) Read(s *resource.Session, config *value.Value) (*value.Value, error) {
	metadata := config.Get("metadata").First()
	ref := kube.Ref{GroupVersionKind: d.api.GroupVersionKind, Name: metadata.Get("name").Text()}
	if d.api.Namespaced {
		ref.Namespace = cmp.Or(metadata.Get("namespace").Text(), metav1.NamespaceDefault)
	}
	if ref.Name == "" && !config.Get("metadata").IsUnknown() && !metadata.IsUnknown() {
		return nil, &resource.Error{Summary: "resource name may not be empty", Attribute: at("metadata.name")}
	}
	obj, err := s.Client.Get(ref)
	switch {
	case apierrors.IsNotFound(err) || ref.Name == "":
		return nil, &resource.UnpredictableError{Reason: fmt.Sprintf(
			"The %s that it reads is not in the simulated cluster. Pass it with --cluster.", ref.Kind)}
	case err != nil:
		return nil, err
	}
	state := config.With("id", d.idOf(obj))
	if d.discover != nil {
		if state, err = d.discover(d.release, s.Client, obj, state); err != nil {
			return nil, err
		}
	}
	return d.flatten(s, obj, state)
}
