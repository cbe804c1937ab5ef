package store

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

// Pods are those that a workload's controller has made. They are counted, and not stored one by one.
type Pods struct {
	// Old come from earlier templates, the oldest first.
	Old     []PodGroup
	Current PodGroup
	// Refusal is set if the controller cannot make all the pods that it wants.
	Refusal *kube.PodRefusal
}

// PodGroup is the pods of one template.
type PodGroup struct {
	Template *corev1.PodTemplateSpec
	// Pod is one of them, as admission left it. It is nil if what they use is not known.
	Pod   *corev1.Pod
	Count int32
}

// CountOld returns the number of pods from earlier templates.
func (p *Pods) CountOld() (n int32) {
	for _, group := range p.Old {
		n += group.Count
	}
	return n
}

// Count returns the number of all pods.
func (p *Pods) Count() int32 { return p.CountOld() + p.Current.Count }

// RunningPods returns the pods of a workload. One that no controller has seen was exported, and has all that it wants.
func (e *Entry) RunningPods() *Pods {
	if e.Pods != nil {
		return e.Pods
	}
	exported := e.Steps[0].Object
	template := api.PodTemplate(exported)
	if template == nil || metav1.GetControllerOfNoCopy(exported) != nil { // a deployment counts for its replica sets
		return nil
	}
	pod := kube.KindOf[*corev1.Pod]().New().(*corev1.Pod)
	pod.Namespace, pod.Spec = exported.GetNamespace(), template.Spec
	return &Pods{Current: PodGroup{template, pod, api.Replicas(exported)}}
}

// Rewritten reports whether an object has been written since it was first stored.
func (e *Entry) Rewritten() bool {
	return slices.ContainsFunc(e.Steps[1:], func(step Step) bool { return step.Stage == Request })
}
