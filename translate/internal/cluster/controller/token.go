package controller

import (
	"bytes"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/tfkube/tfkube/translate/internal/cluster/invent"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var generatedTokens = version.Before("1.24")

const tokenActor = "token"

// ensureToken gives an account a token secret, on the servers that still do.
func (m *Manager) ensureToken(entry *store.Entry) {
	account := store.As[*corev1.ServiceAccount](entry)
	if !generatedTokens.Has(m.Store.Version) || m.Store.TokenSecret(account) != "" {
		return
	}
	name := m.inheritedToken(entry)
	if name == "" {
		name = m.Store.Invent.Name(account.Name+"-token-", func(name string) bool {
			return m.Store.Entry(store.KeyFor[*corev1.Secret](account.Namespace, name)) != nil ||
				m.Store.Deleted(store.KeyFor[*corev1.Secret](account.Namespace, name))
		})
		m.Create(tokenActor, &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: account.Namespace, Name: name,
				Annotations: map[string]string{corev1.ServiceAccountNameKey: account.Name},
			},
			Type: corev1.SecretTypeServiceAccountToken,
		})
	}
	revise[*corev1.ServiceAccount](m, entry, tokenActor).Secrets = append(slices.Clip(account.Secrets), corev1.ObjectReference{Name: name})
}

// inheritedToken returns the secret that was made for an account while it was only assumed to exist.
func (m *Manager) inheritedToken(account *store.Entry) string {
	if slices.ContainsFunc(account.Steps, func(step store.Step) bool { return step.Actor == tokenActor }) {
		return ""
	}
	for _, secret := range m.Store.Tagged(store.TokenOf(account.Key.Namespace, account.Key.Name)) {
		if secret.Steps[0].Stage == store.Controller {
			return secret.Key.Name
		}
	}
	return ""
}

// fillToken completes a token secret, or deletes one whose account does not exist, or is not the one that it was made for.
func (m *Manager) fillToken(entry *store.Entry, secret *corev1.Secret) {
	if secret.Type != corev1.SecretTypeServiceAccountToken {
		return
	}
	account := m.Find(store.KeyFor[*corev1.ServiceAccount](secret.Namespace, secret.Annotations[corev1.ServiceAccountNameKey]), kube.RefOf(secret))
	uid := secret.Annotations[corev1.ServiceAccountUIDKey]
	if account == nil || uid != "" && account.Source == store.Written && m.Store.Invent.SoFar().In(uid) && uid != string(account.Object().GetUID()) {
		m.Delete(entry)
		return
	}
	filled := revise[*corev1.Secret](m, entry, tokenActor)
	filled.Data = with(secret.Data, corev1.ServiceAccountRootCAKey, []byte(invent.Certificate))
	if len(filled.Data[corev1.ServiceAccountNamespaceKey]) == 0 {
		filled.Data[corev1.ServiceAccountNamespaceKey] = []byte(secret.Namespace)
	}
	if len(filled.Data[corev1.ServiceAccountTokenKey]) == 0 {
		filled.Data[corev1.ServiceAccountTokenKey] = []byte(invent.Token)
	}
	// The UID is only written along with the data, so an update that drops it is not undone.
	if !maps.EqualFunc(filled.Data, secret.Data, bytes.Equal) {
		filled.Annotations = with(secret.Annotations, corev1.ServiceAccountUIDKey, string(account.Object().GetUID()))
	}
}

// forgetToken takes a deleted token secret off its account's list.
func (m *Manager) forgetToken(secret *corev1.Secret) {
	entry := m.Store.Entry(store.KeyFor[*corev1.ServiceAccount](secret.Namespace, secret.Annotations[corev1.ServiceAccountNameKey]))
	if entry == nil || secret.Type != corev1.SecretTypeServiceAccountToken || store.Get[*corev1.Namespace](m.Store, "", secret.Namespace) == nil {
		return
	}
	account := revise[*corev1.ServiceAccount](m, entry, tokenActor)
	account.Secrets = slices.DeleteFunc(slices.Clone(account.Secrets), func(ref corev1.ObjectReference) bool { return ref.Name == secret.Name })
	m.ensureToken(entry)
}
