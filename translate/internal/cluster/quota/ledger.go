// Package quota counts what the objects of a namespace use of its resource quotas.
// A workload is charged for its pods too.
package quota

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var containersInMessage = version.Since("1.24")

// Ledger keeps a running total for each quota, so that no write has to count a namespace again.
type Ledger struct {
	store    *store.Store
	accounts map[store.Key]*account
}

type account struct {
	spec *corev1.ResourceQuotaSpec
	read int // how much of the namespace's journal is counted
	used corev1.ResourceList
	// charged holds what each object uses itself, and pods what the pods of each workload use.
	charged, pods map[store.Key]corev1.ResourceList
}

// NewLedger returns the ledger of a store.
func NewLedger(s *store.Store) *Ledger { return &Ledger{store: s, accounts: map[store.Key]*account{}} }

func (l *Ledger) account(quota *corev1.ResourceQuota) *account {
	key := store.KeyOf(kube.RefOf(quota))
	a := l.accounts[key]
	if a == nil || a.spec != &quota.Spec && !equality.Semantic.DeepEqual(a.spec, &quota.Spec) {
		a = &account{spec: &quota.Spec, used: corev1.ResourceList{}, charged: map[store.Key]corev1.ResourceList{}, pods: map[store.Key]corev1.ResourceList{}}
		l.accounts[key] = a
	}
	a.spec = &quota.Spec
	l.store.Has(store.InNamespace(quota.Namespace)) // the objects of a dump are stored once they are looked for
	journal := l.store.Journal(quota.Namespace)
	for _, changed := range slices.Compact(slices.Clone(journal[a.read:])) {
		var own, pods corev1.ResourceList
		if entry := l.store.Entry(*changed); entry != nil {
			if pods = l.chargePods(a.spec, entry); !entry.StandInFields.Touch("resources") && !l.countedWithWorkload(entry.Object()) {
				own = l.charge(a.spec, entry.Object())
			}
		}
		a.recharge(a.charged, *changed, own)
		a.recharge(a.pods, *changed, pods)
	}
	a.read = len(journal)
	return a
}

func (a *account) recharge(charges map[store.Key]corev1.ResourceList, key store.Key, amounts corev1.ResourceList) {
	api.Add(a.used, charges[key], -1)
	api.Add(a.used, amounts, 1)
	charges[key] = amounts
}

// Used returns how much is used of each resource that a quota limits.
func (l *Ledger) Used(quota *corev1.ResourceQuota) corev1.ResourceList {
	total, used := l.account(quota).used, corev1.ResourceList{}
	for name := range quota.Spec.Hard {
		used[name] = total[name].DeepCopy()
	}
	return used
}

// Check returns the reason why a quota has no room for obj, which takes the place of any object of its name.
func (l *Ledger) Check(quota *corev1.ResourceQuota, obj kube.Object) error {
	key := store.KeyOf(kube.RefOf(obj))
	if pod, ok := obj.(*corev1.Pod); ok && inScope(&quota.Spec, pod) && l.store.Entry(key) == nil {
		if missing := l.unspecified(quota.Spec.Hard, pod); missing != "" {
			return fmt.Errorf("failed quota: %s: must specify %s", quota.Name, missing)
		}
	}
	a, growth := l.account(quota), l.charge(&quota.Spec, obj)
	api.Add(growth, a.charged[key], -1)
	var requested, used, limited []string
	for _, name := range api.Names(growth) {
		more, before, hard := growth[name], a.used[name], quota.Spec.Hard[name]
		after := before.DeepCopy()
		after.Add(more)
		if more.Sign() > 0 && after.Cmp(hard) > 0 {
			requested = append(requested, fmt.Sprintf("%s=%s", name, &more))
			used = append(used, fmt.Sprintf("%s=%s", name, &before))
			limited = append(limited, fmt.Sprintf("%s=%s", name, &hard))
		}
	}
	if requested == nil {
		return nil
	}
	return fmt.Errorf(exceeded+": %s, requested: %s, used: %s, limited: %s",
		quota.Name, strings.Join(requested, ","), strings.Join(used, ","), strings.Join(limited, ","))
}

// unspecified words the CPU and memory that a quota limits and that some container does not state.
func (l *Ledger) unspecified(hard corev1.ResourceList, pod *corev1.Pod) string {
	if own := pod.Spec.Resources; own != nil && len(own.Requests)+len(own.Limits) > 0 {
		return ""
	}
	var missing []string
	for _, name := range api.Names(hard) {
		if base := strings.TrimPrefix(strings.TrimPrefix(string(name), "requests."), "limits."); base != "cpu" && base != "memory" {
			continue
		}
		var containers []string
		for c := range api.Containers(&pod.Spec) {
			if _, stated := compute(c.Resources.Requests, c.Resources.Limits)[name]; !stated {
				containers = append(containers, c.Name)
			}
		}
		slices.Sort(containers)
		if containers != nil && containersInMessage.Has(l.store.Version) {
			missing = append(missing, fmt.Sprintf("%s for: %s", name, strings.Join(containers, ",")))
		} else if containers != nil {
			missing = append(missing, string(name))
		}
	}
	if containersInMessage.Has(l.store.Version) {
		return strings.Join(missing, "; ")
	}
	return strings.Join(missing, ",")
}
