package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/tfkube/tfkube/translate/internal/cluster/admission"
	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/defaults"
	"github.com/tfkube/tfkube/translate/internal/cluster/invent"
	"github.com/tfkube/tfkube/translate/internal/cluster/quota"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/cluster/validation"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

// PodRefusal implements [kube.Client].
func (c *Cluster) PodRefusal(ref kube.Ref) *kube.PodRefusal {
	_, entry, err := c.find(ref)
	if err != nil {
		return nil
	}
	return c.controllers.PodRefusal(entry)
}

// podServer implements [controller.Server].
type podServer struct{ *Cluster }

func (s podServer) AdmitPod(workload *store.Entry) (*corev1.Pod, *kube.PodRefusal) {
	trial := s.tryPod(workload)
	switch {
	case trial.err != nil && trial.doubt == "":
		return nil, &kube.PodRefusal{Err: trial.err, Field: fieldAtFault(workload.Object(), trial.err)}
	case trial.err != nil || workload.StandInFields.Touch("resources"):
		return nil, nil
	}
	return trial.pod, nil
}

func (s podServer) Room(pod *corev1.Pod, n int32) int32 { return s.admission.Room(pod, n) }

func (s podServer) NoRoom(pod *corev1.Pod) error { return s.admission.NoRoom(pod) }

func (s podServer) CreateClaim(claim *corev1.PersistentVolumeClaim) error {
	kind := kube.KindOf[*corev1.PersistentVolumeClaim]()
	claim.SetGroupVersionKind(kind.GroupVersionKind)
	r, err := s.decode(write{kind: kind, object: claim, operation: metav1.ManagedFieldsOperationUpdate, opts: kube.WriteOptions{Manager: "kube-controller-manager"}})
	if err == nil {
		err = s.admit(r)
	}
	if err == nil {
		// A resource that makes the claim ahead of the stateful set is taken to win that race.
		r.Notes = nil
		s.commit(r).Source = store.Assumed
	}
	return err
}

// podTrial is what admission and validation make of one pod of a workload.
type podTrial struct {
	pod *corev1.Pod
	// err is never for lack of room in a quota.
	err error
	// doubt says why the real cluster may decide otherwise.
	doubt string
}

func (c *Cluster) tryPod(entry *store.Entry) podTrial {
	workload := entry.Object()
	template := api.PodTemplate(workload)
	if template == nil { // a replication controller's, if it is not known
		return podTrial{}
	}
	if set, ok := workload.(*appsv1.StatefulSet); ok {
		if errs := entry.StandInFields.Filter(validation.StatefulPods(set, c.version), &c.StandIns); len(errs) > 0 {
			return podTrial{err: apierrors.NewInvalid(kube.KindOf[*corev1.Pod]().GroupKind(), set.Name+"-0", errs)}
		}
		template = api.StatefulTemplate(&set.Spec)
	}
	kind := kube.KindOf[*corev1.Pod]()
	// The template has been through [Cluster.decode] already, so a copy needs only the defaults of a pod.
	pod := kind.New().(*corev1.Pod)
	pod.Labels, pod.Annotations = maps.Clone(template.Labels), maps.Clone(template.Annotations)
	pod.Namespace, pod.Name = workload.GetNamespace(), c.podName(workload)
	template.Spec.DeepCopyInto(&pod.Spec)
	defaults.Apply(pod, c.version)
	r := &admission.Request{Kind: kind, Steps: append(make([]Step, 0, 4), Step{Stage: Defaulting, Actor: serverActor, Object: pod})}
	r.StandInFields = entry.StandInFields.Within(api.TemplatePath(workload))
	if account := template.Spec.ServiceAccountName; account != "" {
		c.findOrAssume(store.KeyFor[*corev1.ServiceAccount](pod.Namespace, account), kube.RefOf(workload))
	}
	err := c.admission.Mutate(r)
	if err == nil {
		if errs := r.StandInFields.Filter(validation.Create(r.Object(), c.version), &c.StandIns); len(errs) > 0 {
			err = apierrors.NewInvalid(kind.GroupKind(), pod.Name, errs)
		} else if err = c.admission.Validate(r); quota.IsExceeded(err) {
			err = nil
		}
	}
	trial := podTrial{pod: r.Object().(*corev1.Pod), err: err}
	if err != nil {
		trial.doubt = c.doubtOfClass(&template.Spec)
		if i := slices.IndexFunc(r.Notes, func(n Note) bool { return n.Incomplete }); i >= 0 {
			trial.doubt = r.Notes[i].Detail
		}
	}
	return trial
}

func (c *Cluster) podName(workload kube.Object) string {
	const longest = 57
	name := workload.GetName()
	if c.StandIns.In(name) {
		name = "pod"
	}
	return strings.TrimRight(name[:min(len(name), longest)], ".-") + "-" + invent.Suffix
}

// doubtOfClass says so if a pod names a class that only the real cluster may have.
func (c *Cluster) doubtOfClass(pod *corev1.PodSpec) string {
	keys := []store.Key{store.KeyFor[*schedulingv1.PriorityClass]("", pod.PriorityClassName)}
	if pod.RuntimeClassName != nil {
		keys = append(keys, store.KeyFor[*nodev1.RuntimeClass]("", *pod.RuntimeClassName))
	}
	for _, key := range keys {
		if key.Name != "" && c.store.Entry(key) == nil && !c.lacks(key) {
			return fmt.Sprintf("Nothing here creates %s.%s If the cluster has it, add it to the cluster's objects.",
				api.Describe(key.Kind, "", key.Name), c.DidYouMean(key.Ref()))
		}
	}
	return ""
}

// causes ties the words of a refusal to the field of a pod that is behind it.
var causes = [][2]string{
	{"service account", "spec.serviceAccountName"},
	{"PriorityClass", "spec.priorityClassName"},
	{"RuntimeClass", "spec.runtimeClassName"},
	{"must specify", "spec.containers[0].resources"},
	{" per Container ", "spec.containers[0].resources"},
}

// fieldAtFault returns the field of a workload that its pods are refused for.
func fieldAtFault(workload kube.Object, err error) string {
	field := ""
	if refusal, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsInvalid(err) && len(refusal.Status().Details.Causes) > 0 {
		field = strings.TrimPrefix(refusal.Status().Details.Causes[0].Field, "spec.template.")
	} else if i := slices.IndexFunc(causes, func(c [2]string) bool { return strings.Contains(err.Error(), c[0]) }); i >= 0 {
		field = causes[i][1]
	}
	return api.TemplatePath(workload).String() + "." + cmp.Or(field, "spec")
}

// notesOnPods tells of the workloads that are not short of pods now, but whose next pod is refused, or may be.
func (c *Cluster) notesOnPods() (notes []Note) {
	for _, entry := range c.store.Tagged(store.MakesPods()) {
		ref := kube.RefOf(entry.Object())
		if entry.Source != store.Written || entry.Pods == nil || entry.Pods.Refusal != nil {
			continue
		}
		notes = append(notes, c.notesOnQuotas(entry)...)
		if entry.Pods.Count() > 0 && !c.admission.MayRefuse(ref.Namespace, &api.PodTemplate(entry.Object()).Spec) {
			continue
		}
		switch trial := c.tryPod(entry); {
		case trial.doubt != "":
			notes = append(notes, Note{
				Ref: ref, Summary: "Pods may be refused", Incomplete: true,
				Detail: fmt.Sprintf("%s As it stands, the server refuses the pods: %v.", trial.doubt, trial.err),
			})
		case trial.err != nil:
			notes = append(notes, Note{
				Ref: ref, Summary: "New pods would be refused",
				Detail: fmt.Sprintf("The apply needs no new pod of %s, but the server would refuse the next one: %v.",
					api.Describe(ref.Kind, ref.Namespace, ref.Name), trial.err),
			})
		}
	}
	return notes
}

// notesOnQuotas lists what is assumed of the room that a workload's pods have found.
func (c *Cluster) notesOnQuotas(workload *store.Entry) (notes []Note) {
	for _, entry := range store.List[*corev1.ResourceQuota](c.store, workload.Key.Namespace) {
		if entry.Source != store.Written {
			notes = append(notes, Note{Ref: kube.RefOf(workload.Object()), Assumption: true, Summary: fmt.Sprintf(
				"Only this root and the cluster's given objects use %s.", api.Describe("ResourceQuota", entry.Key.Namespace, entry.Key.Name))})
		}
	}
	return notes
}
