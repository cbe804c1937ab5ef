package registry

import (
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var autoscalersStoredAsV1 = version.Before("1.27")

// Persist changes a valid object as writing it to storage and reading it back does. An autoscaler that
// is stored as autoscaling/v1 has its CPU target moved to the end, and the type of each target worked out again.
func Persist(obj kube.Object, v version.Version) {
	autoscaler, ok := obj.(*autoscalingv2.HorizontalPodAutoscaler)
	if !ok || !autoscalersStoredAsV1.Has(v) {
		return
	}
	stored, err := api.Convert(obj, autoscalingv1.SchemeGroupVersion.WithKind(autoscaler.Kind))
	if err == nil {
		stored, err = api.Convert(stored, autoscaler.GroupVersionKind())
	}
	if err == nil {
		autoscaler.Spec.Metrics = stored.(*autoscalingv2.HorizontalPodAutoscaler).Spec.Metrics
	}
}
