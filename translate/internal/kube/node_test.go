package kube_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/randfill"

	"github.com/tfkube/tfkube/translate/internal/kube"
)

func TestContentIsWhatAPIMachineryGives(t *testing.T) {
	filler := randfill.NewWithSeed(1).NilChance(0.3).NumElements(0, 2).MaxDepth(12).Funcs(
		func(*metav1.FieldsV1, randfill.Continue) {},
		func(raw *apiextensionsv1.JSON, _ randfill.Continue) { raw.Raw = []byte(`{"a": [1, 0.5, null]}`) },
	)
	for _, kind := range kube.Kinds() {
		obj := kind.New()
		for range 10 {
			want, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, kube.Content(obj)); diff != "" {
				t.Fatalf("%s (-want +got):\n%s", kind.GroupVersionKind, diff)
			}
			filler.Fill(obj)
		}
	}
}
