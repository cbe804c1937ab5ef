package store

import (
	"slices"
	"strconv"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
)

// Tag is a property by which objects are looked up, so that no rule has to search for them.
type Tag struct{ property, a, b, c string }

// OfKind tags the objects of a kind in a namespace, or in all of them if it is empty.
func OfKind(kind schema.GroupKind, namespace string) Tag {
	return Tag{"kind", kind.Group, kind.Kind, namespace}
}

// InNamespace tags the contents of a namespace.
func InNamespace(namespace string) Tag { return Tag{property: "namespace", a: namespace} }

// OwnedBy tags the objects that name an owner.
func OwnedBy(owner types.UID) Tag { return Tag{property: "owner", a: string(owner)} }

// HasOwner tags the objects that name any owner.
func HasOwner() Tag { return Tag{property: "owned"} }

// Noted tags the entries that have notes.
func Noted() Tag { return Tag{property: "noted"} }

// MakesPods tags the workloads.
func MakesPods() Tag { return Tag{property: "workload"} }

// DefaultClass tags the storage, ingress or priority classes that are marked as the default.
func DefaultClass(kind string) Tag { return Tag{property: "default", a: kind} }

// TokenOf tags the token secrets of a service account.
func TokenOf(namespace, account string) Tag { return Tag{property: "token", a: namespace, b: account} }

// HoldsIP tags the service that has a cluster IP.
func HoldsIP(ip string) Tag { return Tag{property: "ip", a: ip} }

// HoldsNodePort tags the service that has a node port.
func HoldsNodePort(port int32) Tag { return Tag{property: "port", a: strconv.Itoa(int(port))} }

// RoleLabelled tags the cluster roles that have a label.
func RoleLabelled(key, value string) Tag { return Tag{property: "role", a: key, b: value} }

// Defines tags the definition of a custom kind.
func Defines(kind schema.GroupKind) Tag { return Tag{property: "defines", a: kind.Group, b: kind.Kind} }

// Intercepts tags the webhook configurations and admission policies with a rule for a resource, or for "*".
func Intercepts(resource string) Tag { return Tag{property: "intercepts", a: resource} }

// Binds tags the bindings of an admission policy, whose kind is given.
func Binds(kind, policy string) Tag { return Tag{property: "binds", a: kind, b: policy} }

// tagged is the entries that have one tag.
type tagged struct {
	tag     Tag
	entries map[*Entry]struct{}
}

func (t *tagged) is(tag Tag) bool { return t.tag == tag }

func (s *Store) retag(entry *Entry) {
	tags := appendTags(make([]Tag, 0, 8), entry)
	if slices.EqualFunc(entry.tags, tags, (*tagged).is) {
		return
	}
	entry.untag()
	entry.tags = make([]*tagged, len(tags))
	for i, tag := range tags {
		set := s.tagged[tag]
		if set == nil {
			set = &tagged{tag, map[*Entry]struct{}{}}
			s.tagged[tag] = set
		}
		set.entries[entry], entry.tags[i] = struct{}{}, set
	}
}

func (e *Entry) untag() {
	for _, set := range e.tags {
		delete(set.entries, e)
	}
	e.tags = nil
}

func appendTags(tags []Tag, entry *Entry) []Tag {
	key, obj := entry.Key, entry.Object()
	tags = append(tags, OfKind(key.GroupKind, ""))
	if key.Namespace != "" {
		tags = append(tags, OfKind(key.GroupKind, key.Namespace), InNamespace(key.Namespace))
	}
	for _, owner := range obj.GetOwnerReferences() {
		tags = append(tags, OwnedBy(owner.UID), HasOwner())
	}
	if len(entry.Notes) > 0 {
		tags = append(tags, Noted())
	}
	if api.PodTemplate(obj) != nil && key.Kind != "PodTemplate" {
		tags = append(tags, MakesPods())
	}
	if target, ok := scaleTarget(entry); ok {
		tags = append(tags, Scales(target))
	}
	if isDefaultClass(entry) {
		tags = append(tags, DefaultClass(key.Kind))
	}
	if key.Group == admissionv1.GroupName {
		return appendAdmissionTags(tags, entry)
	}
	switch obj := obj.(type) {
	case *corev1.Secret:
		if obj.Type == corev1.SecretTypeServiceAccountToken {
			tags = append(tags, TokenOf(key.Namespace, obj.Annotations[corev1.ServiceAccountNameKey]))
		}
	case *corev1.Service:
		if ip := obj.Spec.ClusterIP; ip != "" && ip != corev1.ClusterIPNone {
			tags = append(tags, HoldsIP(ip))
		}
		for _, port := range nodePorts(obj) {
			tags = append(tags, HoldsNodePort(port))
		}
	case *rbacv1.ClusterRole:
		for key, value := range obj.Labels {
			tags = append(tags, RoleLabelled(key, value))
		}
	case *apiextensionsv1.CustomResourceDefinition:
		tags = append(tags, Defines(schema.GroupKind{Group: obj.Spec.Group, Kind: obj.Spec.Names.Kind}))
	}
	return tags
}

// nodePorts returns the node ports that a service holds.
func nodePorts(service *corev1.Service) []int32 {
	ports := []int32{service.Spec.HealthCheckNodePort}
	for _, port := range service.Spec.Ports {
		ports = append(ports, port.NodePort)
	}
	return slices.DeleteFunc(ports, func(port int32) bool { return port == 0 })
}

func isDefaultClass(entry *Entry) bool {
	switch class := entry.Object().(type) {
	case *storagev1.StorageClass:
		return class.Annotations["storageclass.kubernetes.io/is-default-class"] == "true" ||
			class.Annotations["storageclass.beta.kubernetes.io/is-default-class"] == "true"
	case *networkingv1.IngressClass:
		return class.Annotations[networkingv1.AnnotationIsDefaultIngressClass] == "true"
	case *schedulingv1.PriorityClass:
		return class.GlobalDefault
	}
	return false
}

func appendAdmissionTags(tags []Tag, entry *Entry) []Tag {
	if policyKind, ok := strings.CutSuffix(entry.Key.Kind, "Binding"); ok {
		return append(tags, Binds(policyKind, BindingOf(entry).PolicyName))
	}
	for _, interceptor := range Interceptors(entry) {
		for _, rule := range interceptor.Match.ResourceRules {
			for _, resource := range rule.Resources {
				resource, _, _ = strings.Cut(resource, "/")
				tags = append(tags, Intercepts(resource))
			}
		}
	}
	return tags
}

// TokenSecret returns the name of the first secret that an account lists and that holds its token, if there is one.
func (s *Store) TokenSecret(account *corev1.ServiceAccount) string {
	for _, ref := range account.Secrets {
		key := KeyFor[*corev1.Secret](account.Namespace, ref.Name)
		entry := s.Entry(key)
		if entry != nil && slices.Contains(entry.tags, s.tagged[TokenOf(account.Namespace, account.Name)]) || entry == nil && !s.Deleted(key) && s.exportedWithToken(account, ref) {
			return ref.Name
		}
	}
	return ""
}

// exportedWithToken reports whether an account listed a generated token when it was exported. Exports seldom have the secret too.
func (s *Store) exportedWithToken(account *corev1.ServiceAccount, secret corev1.ObjectReference) bool {
	entry := s.Entry(KeyFor[*corev1.ServiceAccount](account.Namespace, account.Name))
	if entry == nil || entry.Steps[0].Stage != Request || !strings.HasPrefix(secret.Name, account.Name+"-token-") {
		return false
	}
	first, ok := entry.Steps[0].Object.(*corev1.ServiceAccount)
	return ok && first.UID != "" && slices.Contains(first.Secrets, secret)
}
