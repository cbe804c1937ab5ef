package typed

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

const (
	defaultAccount    = "default"
	defaultSecretName = "default_secret_name"
	automountToken    = "automount_service_account_token"
)

func serviceAccount() *kind {
	return &kind{
		api: api(corev1.SchemeGroupVersion, "ServiceAccount"),
		rules: []mapper.Rule{
			{Name: "the generated secret is found once", Do: mapper.StateOnly[corev1.ServiceAccount](defaultSecretName)},
			{Name: "the generated secret is hidden", Do: mapper.AfterRead(
				func(_ *corev1.ServiceAccount, state *value.Value, _ mapper.Scope) *value.Value {
					return withoutItems(state, "secret", equals("name", state.Get(defaultSecretName).Text()))
				})},
		},
		resourceRules: []mapper.Rule{
			{Name: "a pull secret without a name cannot be read", In: before("2.12.0"), Do: mapper.ReadCrashes("an image_pull_secret that has no name",
				func(ref *corev1.LocalObjectReference) bool { return ref.Name == "" })},
			{Name: "a secret without a name cannot be read, unless it is hidden", Do: mapper.ReadFails(
				func(ref *corev1.ObjectReference, s mapper.Scope) error {
					if ref.Name == "" && s.State.Get(defaultSecretName).Text() != "" {
						return resource.Crashed("reads a secret that has no name")
					}
					return nil
				})},
		},
		created: []step{{name: "the provider waits for the generated secret", do: func(w *write) error {
			return awaitDefaultSecret(w, w.object.(*corev1.ServiceAccount).Secrets)
		}}},
		update: []step{
			{name: "each changed field is sent", do: changed("image_pull_secret", automountToken)},
			{name: "changed secrets are sent with the generated one", do: patchAccountSecrets},
		},
		discover: discoverDefaultSecret,
	}
}

func patchAccountSecrets(w *write) error {
	if !w.changes("secret") {
		return nil
	}
	if err := w.patch("secret"); err != nil {
		return err
	}
	if name := w.state.Get(defaultSecretName).Text(); name != "" {
		account := w.object.(*corev1.ServiceAccount)
		account.Secrets = append(account.Secrets, corev1.ObjectReference{Name: name})
	}
	return nil
}

// generatesTokens reports whether a server gives each service account a token secret.
func generatesTokens(client kube.Client) bool { return client.Version() < version.New(1, 24, 0) }

// awaitDefaultSecret finds the token secret that the account has besides those that were sent.
func awaitDefaultSecret(w *write, sent []corev1.ObjectReference) error {
	client := w.session.Client
	if !generatesTokens(client) && since("2.13.0").Holds(w.managed.release) {
		return nil
	}
	stored, err := w.managed.get(w.session, w.state)
	if err != nil {
		return err
	}
	for _, token := range tokensOf(client, stored.(*corev1.ServiceAccount)) {
		if !slices.ContainsFunc(sent, func(ref corev1.ObjectReference) bool { return ref.Name == token.Name }) {
			w.state = w.state.With(defaultSecretName, value.String(token.Name))
			return nil
		}
	}
	if generatesTokens(client) {
		return nil // the account's name is a stand-in
	}
	return &resource.Error{
		Summary: fmt.Sprintf("Waiting for default secret of %q to appear", w.state.Get("id").Text()),
		Detail:  "Kubernetes 1.24 and later generate no token secret, and releases of the provider before 2.13.0 wait for one until their timeout.",
	}
}

// tokensOf returns the token secrets that an account lists.
func tokensOf(client kube.Client, account *corev1.ServiceAccount) (tokens []*corev1.Secret) {
	for _, ref := range account.Secrets {
		found, err := client.Get(kube.Ref{GroupVersionKind: corev1.SchemeGroupVersion.WithKind("Secret"), Namespace: account.Namespace, Name: ref.Name})
		if secret, ok := found.(*corev1.Secret); err == nil && ok && secret.Type == corev1.SecretTypeServiceAccountToken {
			tokens = append(tokens, secret)
		}
	}
	return tokens
}

func discoverDefaultSecret(v version.Observed, client kube.Client, found kube.Object, state *value.Value) (*value.Value, error) {
	account := found.(*corev1.ServiceAccount)
	tokens := slices.DeleteFunc(tokensOf(client, account), func(token *corev1.Secret) bool {
		return !strings.HasPrefix(token.Name, account.Name+"-token-")
	})
	strict := before("2.9.0").Holds(v)
	switch {
	case between("2.13.0", "2.21.0").Holds(v) && !generatesTokens(client):
		return state, nil
	case len(tokens) == 1, len(tokens) > 1 && strict:
		return state.With(defaultSecretName, value.String(tokens[0].Name)), nil
	case strict:
		return nil, &resource.Error{
			Summary: "Unable to find any service accounts tokens which could have been the default one",
			Detail:  "Releases of the provider before 2.9.0 cannot read a service account that has no generated token secret.",
		}
	default:
		return state, nil
	}
}

func defaultServiceAccount() *kind {
	k := serviceAccount()
	k.specialize = func(m *managed) resource.Managed { return adoptedAccount{m} }
	return k
}

// adoptedAccount patches the account that Kubernetes makes for a namespace, instead of creating one.
type adoptedAccount struct{ *managed }

// Request implements [resource.Managed].
func (a adoptedAccount) Request(s *resource.Session, change resource.ApplyInput, links *[]resource.Link) (resource.Request, error) {
	request, err := a.managed.Request(s, change, links)
	request.Partial = true
	return request, err
}

// Apply implements [resource.Managed].
func (a adoptedAccount) Apply(s *resource.Session, change resource.ApplyInput) (*value.Value, error) {
	if change.Prior != nil {
		return a.managed.Apply(s, change)
	}
	w := a.newWrite(s, change)
	w.state = w.state.With("id", value.String(w.is("metadata.namespace").Text()+"/"+defaultAccount))
	if err := awaitDefaultSecret(w, nil); err != nil {
		return nil, err
	}
	always := step{name: "automounting is sent even if it is false", in: since("2.12.0"), do: func(w *write) error { return w.patch(automountToken) }}
	if err := w.patchStored(append(slices.Clip(a.update), always)); err != nil {
		return nil, err
	}
	if err := w.send(s.Client.Update); err != nil {
		return nil, err
	}
	return resource.Finish(w.finish(nil))
}
