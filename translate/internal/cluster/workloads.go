package cluster

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/invent"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/cluster/validation"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

// refusedPods warns of the workloads that the server accepts, and whose pods it does not.
// Their controllers keep trying, so what counts is the cluster as it ends up.
func (c *Cluster) refusedPods() (notes []Note) {
	for _, entry := range c.store.Tagged(store.MakesPods()) {
		workload := entry.Object()
		ref, template := kube.RefOf(workload), api.PodTemplate(workload)
		if entry.Source != store.Written || len(entry.Unchecked) > 0 {
			continue
		}
		if account := template.Spec.ServiceAccountName; account != "" {
			c.findOrAssume(store.KeyFor[*corev1.ServiceAccount](ref.Namespace, account), ref)
		}
		var err error
		if set, ok := workload.(*appsv1.StatefulSet); ok {
			template, err = api.StatefulTemplate(&set.Spec), validation.StatefulPods(set, c.version).ToAggregate()
		}
		if err == nil && c.admission.MayRefuse(ref.Namespace, &template.Spec) {
			err = c.tryPod(workload, template)
		}
		if err != nil {
			notes = append(notes, Note{
				Ref:     ref,
				Summary: "Pods would be refused",
				Detail: fmt.Sprintf("The server accepts %s but not its pods, so an apply that waits for them would time out: %v.",
					api.Describe(ref.Kind, ref.Namespace, ref.Name), err),
			})
		}
	}
	return notes
}

// tryPod asks whether one pod of a workload would be admitted, and be valid with what admission adds.
func (c *Cluster) tryPod(workload kube.Object, template *corev1.PodTemplateSpec) error {
	kind := kube.KindOf[*corev1.Pod]()
	pod := kind.New().(*corev1.Pod)
	pod.Labels, pod.Annotations, pod.Spec = template.Labels, template.Annotations, template.Spec
	pod.Namespace, pod.Name = workload.GetNamespace(), "pod-"+invent.Suffix
	r, err := c.decode(write{kind: kind, object: pod})
	if err != nil {
		return err
	}
	if err := c.admission.Mutate(r); err != nil {
		return err
	}
	if errs := validation.Create(r.Object(), c.version); len(errs) > 0 {
		return apierrors.NewInvalid(kind.GroupKind(), pod.Name, errs)
	}
	return c.admission.Validate(r)
}
