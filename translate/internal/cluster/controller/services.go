package controller

import (
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/tfkube/tfkube/translate/internal/cluster/invent"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var (
	balancersHaveIPMode = version.Since("1.30")
	endpointsAreSigned  = version.Since("1.33")
)

func (m *Manager) balance(entry *store.Entry, service *corev1.Service) {
	if service.Spec.Type != corev1.ServiceTypeLoadBalancer || len(service.Status.LoadBalancer.Ingress) > 0 {
		return
	}
	address := corev1.LoadBalancerIngress{IP: m.Store.Invent.LoadBalancerIP()}
	if balancersHaveIPMode.Has(m.Store.Version) {
		address.IPMode = new(corev1.LoadBalancerIPModeVIP)
	}
	revise[*corev1.Service](m, entry, "load balancer").Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{address}
}

// syncEndpoints takes over the endpoints of a service that has a selector. No pod has an address, so they are empty.
func (m *Manager) syncEndpoints(service *corev1.Service) {
	const actor = "endpoints"
	if len(service.Spec.Selector) == 0 || service.Spec.Type == corev1.ServiceTypeExternalName {
		return
	}
	labels := service.Labels
	if service.Spec.ClusterIP == corev1.ClusterIPNone {
		labels = with(labels, corev1.IsHeadlessService, "")
	}
	if endpointsAreSigned.Has(m.Store.Version) {
		labels = with(labels, "endpoints.kubernetes.io/managed-by", "endpoint-controller")
	}
	entry := m.Store.Entry(store.KeyFor[*corev1.Endpoints](service.Namespace, service.Name))
	if entry == nil {
		m.Create(actor, &corev1.Endpoints{ObjectMeta: metav1.ObjectMeta{
			Namespace: service.Namespace, Name: service.Name, Labels: labels,
			Annotations: map[string]string{corev1.EndpointsLastChangeTriggerTime: invent.Now().Format(time.RFC3339)},
		}})
	} else if was := store.As[*corev1.Endpoints](entry); len(was.Subsets) > 0 || !maps.Equal(was.Labels, labels) {
		endpoints := revise[*corev1.Endpoints](m, entry, actor)
		endpoints.Labels, endpoints.Subsets = labels, nil
	}
}
