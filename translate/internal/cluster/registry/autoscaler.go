package registry

import (
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var autoscalersStoredAsV1 = version.Before("1.27")

// storeAsV1 moves an autoscaler's CPU target to the end, and works out the type of each target again.
func storeAsV1(autoscaler *autoscalingv2.HorizontalPodAutoscaler) {
	stored, err := api.Convert(autoscaler, autoscalingv1.SchemeGroupVersion.WithKind(autoscaler.Kind))
	if err == nil {
		stored, err = api.Convert(stored, autoscaler.GroupVersionKind())
	}
	if err == nil {
		autoscaler.Spec.Metrics = stored.(*autoscalingv2.HorizontalPodAutoscaler).Spec.Metrics
	}
}
