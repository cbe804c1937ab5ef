package typed

import (
	"strconv"

	authenticationv1 "k8s.io/api/authentication/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	certificatesv1beta1 "k8s.io/api/certificates/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// minCertificateSeconds is the shortest lifetime that a request may ask for.
const minCertificateSeconds = 600

func tokenRequest() *kind {
	return &kind{
		api:           api(authenticationv1.SchemeGroupVersion, "TokenRequest"),
		notImportable: true,
		specialize:    asCredential,
		rules: []mapper.Rule{
			{Name: "the token is in the status", Do: mapper.Rename[authenticationv1.TokenRequest]("token", "Status.Token")},
			{Name: "no lifetime is sent for 0", Do: mapper.OmitZero[authenticationv1.TokenRequestSpec]("expiration_seconds")},
			{Name: "an empty bound object is not sent", Do: mapper.OnEmpty[authenticationv1.TokenRequestSpec](mapper.Skip, "bound_object_ref")},
		},
		created: []step{{name: "the token and the spec are taken from the answer", do: func(w *write) error {
			return w.learn(w.object, "spec", "token")
		}}},
		updated: []step{{name: "an update reads a role of the same name", in: before("2.24.0"), do: func(*write) error {
			return &resource.Error{
				Summary: "Provider produced inconsistent result after apply",
				Detail:  "Root object was present, but now absent. Releases of the provider before 2.24.0 lose a token request that is updated in place.",
			}
		}}},
	}
}

func signingRequest() *kind {
	return signingRequestIn(api(certificatesv1.SchemeGroupVersion, "CertificateSigningRequest"), mapper.Rule{
		Name: "a lifetime under " + strconv.Itoa(minCertificateSeconds) + " seconds is not sent",
		Do: mapper.SendIf[certificatesv1.CertificateSigningRequestSpec](
			func(spec *value.Value) bool { return spec.Get("expiration_seconds").Int() >= minCertificateSeconds }, "expiration_seconds"),
	})
}

func betaSigningRequest() *kind {
	return signingRequestIn(api(certificatesv1beta1.SchemeGroupVersion, "CertificateSigningRequest"), mapper.Rule{
		Name: "the signer is not sent", Do: mapper.NotSent[certificatesv1beta1.CertificateSigningRequestSpec]("signer_name"),
	})
}

func signingRequestIn(api *kube.Kind, own mapper.Rule) *kind {
	return &kind{
		api:        api,
		specialize: asCredential,
		rules:      []mapper.Rule{own, {Name: "the certificate is in the status", Do: mapper.Rename[any]("certificate", "Status.Certificate")}},
		created:    []step{{name: "the request is approved, and deleted once it is signed", do: awaitCertificate}},
		updated: []step{{name: "a request cannot be updated", do: func(*write) error {
			return &resource.Error{
				Summary: "doesn't support update",
				Detail:  "The provider plans this change to a signing request in place, but cannot apply it. Undo it, or replace the resource.",
			}
		}}},
	}
}

// awaitCertificate takes it that someone approves the request, if the provider does not.
func awaitCertificate(w *write) error {
	request := kube.Copy(w.object)
	switch request := request.(type) {
	case *certificatesv1.CertificateSigningRequest:
		request.Status.Conditions = append(request.Status.Conditions,
			certificatesv1.CertificateSigningRequestCondition{Type: certificatesv1.CertificateApproved, Status: corev1.ConditionTrue})
	case *certificatesv1beta1.CertificateSigningRequest:
		request.Status.Conditions = append(request.Status.Conditions,
			certificatesv1beta1.CertificateSigningRequestCondition{Type: certificatesv1beta1.CertificateApproved})
	}
	w.object = request
	if err := w.send(w.session.Client.Update); err != nil {
		return err
	}
	signed, err := w.stored()
	if err != nil {
		return err
	}
	if err := w.learn(signed, "certificate"); err != nil {
		return err
	}
	return w.session.Client.Delete(kube.RefOf(signed))
}

// learn reads some attributes from an object into the state.
func (w *write) learn(obj kube.Object, names ...string) error {
	read, err := w.managed.flatten(w.session, obj, w.state)
	for _, name := range names {
		w.state = w.state.With(name, read.Get(name))
	}
	return err
}

// credential is a resource that makes one request and keeps the answer. No object stands behind its state.
type credential struct{ *managed }

func asCredential(m *managed) resource.Managed { return credential{m} }

// Apply implements [resource.Managed].
func (c credential) Apply(s *resource.Session, change resource.ApplyInput) (*value.Value, error) {
	w := c.newWrite(s, change)
	w.unread = true
	if change.Prior != nil {
		return resource.Finish(w.finish(c.updated))
	}
	if err := w.create(); err != nil {
		return nil, err
	}
	return resource.Finish(w.finish(c.created))
}

// Read implements [resource.Managed].
func (credential) Read(_ *resource.Session, state *value.Value) (*value.Value, error) {
	return state, nil
}

// Delete implements [resource.Managed].
func (credential) Delete(*resource.Session, *value.Value) error { return nil }

// Target implements [resource.Managed].
func (credential) Target(*value.Value) (kube.Ref, bool) { return kube.Ref{}, false }
