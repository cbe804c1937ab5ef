package manifest

import (
	"cmp"
	"fmt"
	"regexp"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// wait returns the object as the provider sees it once the wait is over. Any
// wait that can succeed is taken to.
func (m manifestType) wait(s *resource.Session, planned *value.Value, stored kube.Object) (kube.Object, error) {
	wait, at := planned.Get("wait").First(), value.PathOf("wait", 0)
	if deprecated := planned.Get("wait_for"); !deprecated.IsNull() {
		wait, at = deprecated, value.PathOf("wait_for")
	}
	if wait.IsNull() {
		return stored, nil
	}
	settled, err := s.Client.Get(kube.RefOf(stored))
	if reason := hopeless(wait, cmp.Or(settled, stored)); reason != "" {
		return nil, &resource.Error{Summary: "Error waiting for operation to complete", Detail: reason, Attribute: at}
	}
	if !readsAgainAfterAWait.Has(m.Release) {
		return stored, nil
	}
	return settled, err
}

// hopeless says why a wait fails whatever the cluster does, if it does.
func hopeless(wait *value.Value, stored kube.Object) (reason string) {
	for field, pattern := range wait.Get("fields").Members() {
		if _, ok := parseField(field); !ok {
			return fmt.Sprintf("invalid field path %q.", field)
		}
		if _, err := regexp.Compile(pattern.Text()); err != nil && pattern.Text() != "*" && !pattern.IsUnknown() {
			return fmt.Sprintf("invalid regular expression for %s.", field)
		}
	}
	if !wait.Get("rollout").Bool() {
		return ""
	}
	rolls := true
	switch workload := stored.(type) {
	case *appsv1.Deployment:
	case *appsv1.DaemonSet:
		rolls = workload.Spec.UpdateStrategy.Type == appsv1.RollingUpdateDaemonSetStrategyType
	case *appsv1.StatefulSet:
		rolls = workload.Spec.UpdateStrategy.Type == appsv1.RollingUpdateStatefulSetStrategyType
		if rolls && workload.Status.ReadyReplicas < *workload.Spec.Replicas {
			return "timed out waiting for the rollout: the server accepts this stateful set but refuses its pods."
		}
	default:
		return fmt.Sprintf("no status viewer has been implemented for %s. Only a Deployment, DaemonSet or StatefulSet has a rollout.",
			kube.RefOf(stored).GroupKind())
	}
	if !rolls {
		return "rollout status is only available for RollingUpdate strategy type."
	}
	return ""
}
