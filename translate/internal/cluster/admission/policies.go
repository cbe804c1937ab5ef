package admission

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/cluster/expression"
	"github.com/tfkube/tfkube/translate/internal/cluster/standin"
	"github.com/tfkube/tfkube/translate/internal/cluster/store"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

// Settle puts the policies that have been written into force, which takes a server about a second.
func (c *Chain) Settle() {
	c.Store.Has(store.Intercepts("*")) // those of a dump are stored now, and so are not taken for new ones
	c.settled = len(c.Store.Journal(""))
}

func (c *Chain) inForce(entry *store.Entry) bool {
	return !slices.ContainsFunc(c.Store.Journal("")[c.settled:], func(key *store.Key) bool { return *key == entry.Key })
}

// runPolicies runs the validating admission policies.
func (c *Chain) runPolicies(r *Request) error {
	for _, entry := range c.interceptors(r) {
		policy := store.As[*admissionv1.ValidatingAdmissionPolicy](entry)
		if policy == nil || policy.Spec.MatchConstraints == nil || !c.matches(policy.Spec.MatchConstraints, r) {
			continue
		}
		for _, binding := range c.bindings(entry, r) {
			verdict := c.judge(entry, binding, r)
			racing := !c.inForce(entry) || !c.inForce(binding)
			if racing {
				verdict = verdict.Or(c.judgeAsBefore(entry, binding, r))
			}
			switch ref := kube.RefOf(r.Object()); {
			case verdict.Doubt != 0:
				r.Notes = append(r.Notes, undecided(ref, policy.Name, verdict.Doubt))
			case verdict.Denial != "" && racing:
				r.Notes = append(r.Notes, store.Note{
					Ref: ref, Incomplete: true, Summary: "Admission policy not yet in force",
					Detail: fmt.Sprintf("The same apply writes the policy %q or its binding, which takes effect about a second later. "+
						"Before or after that, it denies this %s: %s", policy.Name, ref.Kind, verdict.Denial),
				})
			case verdict.Denial != "" && r.mayDiffer:
				r.Notes = append(r.Notes, store.Note{
					Ref: ref, Incomplete: true, Summary: "Admission policy not decided",
					Detail: fmt.Sprintf("Unless a mutating webhook or policy changes this %s first, the policy %q denies it: %s", ref.Kind, policy.Name, verdict.Denial),
				})
			case verdict.Denial != "":
				return denied(r, policy.Name, binding.Key.Name, verdict)
			}
		}
	}
	return nil
}

// judgeAsBefore runs a policy and its binding as they were before this command wrote them.
func (c *Chain) judgeAsBefore(policy, binding *store.Entry, r *Request) expression.Verdict {
	before := func(entry *store.Entry) *store.Entry {
		if c.inForce(entry) {
			return entry
		}
		for i, step := range slices.Backward(entry.Steps) {
			if step.Stage == store.Request && i > 0 {
				return &store.Entry{Key: entry.Key, Steps: entry.Steps[:i], Source: entry.Source, StandInFields: entry.StandInFields}
			}
		}
		return nil // it is new
	}
	if policy, binding = before(policy), before(binding); policy == nil || binding == nil {
		return expression.Verdict{}
	}
	if rules := store.Interceptors(policy); len(rules) == 0 || !c.matches(&rules[0].Match, r) || !c.matches(boundMatch(policy, binding), r) {
		return expression.Verdict{}
	}
	return c.judge(policy, binding, r)
}

// bindings returns those of a policy, mutating or validating, that may take in a request.
func (c *Chain) bindings(policy *store.Entry, r *Request) []*store.Entry {
	return slices.DeleteFunc(c.Store.Tagged(store.Binds(policy.Key.Kind, policy.Key.Name)), func(binding *store.Entry) bool {
		return !c.matches(boundMatch(policy, binding), r)
	})
}

func boundMatch(policy, binding *store.Entry) *admissionv1.MatchResources {
	match := ptr.Deref(store.BindingOf(binding).MatchResources, admissionv1.MatchResources{})
	if len(match.ResourceRules) == 0 {
		match.ResourceRules = store.Interceptors(policy)[0].Match.ResourceRules
	}
	return &match
}

func (c *Chain) judge(policy, binding *store.Entry, r *Request) (verdict expression.Verdict) {
	if len(policy.StandInFields)+len(binding.StandInFields) > 0 {
		return expression.Verdict{Doubt: expression.OnStandIn}
	}
	spec := &store.As[*admissionv1.ValidatingAdmissionPolicy](policy).Spec
	compiled := cached(&c.policies, policy.Object(), func() *expression.Policy { return expression.CompilePolicy(c.Budget.Context(), c.Store.Version, spec) })
	params, err := c.params(spec.ParamKind, binding, r)
	if err != nil {
		verdict = compiled.Failure(err)
	}
	in := c.policyInput(r, c.matchedKind(spec.MatchConstraints, r))
	in.Secret = in.Secret || spec.ParamKind != nil && spec.ParamKind.Kind == "Secret"
	for _, in.Params = range params {
		verdict = verdict.Or(compiled.Judge(in, slices.Contains(store.BindingOf(binding).ValidationActions, admissionv1.Deny), c.Budget))
	}
	if c.matchesByStandIn(spec.MatchConstraints, r) || c.matchesByStandIn(boundMatch(policy, binding), r) {
		return verdict.Doubted(expression.OnStandIn)
	}
	return verdict
}

// params returns what a policy is run with under a binding: once with each.
func (c *Chain) params(paramKind *admissionv1.ParamKind, binding *store.Entry, r *Request) (params []any, err error) {
	if paramKind == nil {
		return []any{nil}, nil
	}
	// An export has the binding, and need not have the objects that it names.
	mayExist := binding.Source != store.Written && !c.Store.Invent.SoFar().In(string(binding.Object().GetUID()))
	gvk, ref := schema.FromAPIVersionAndKind(paramKind.APIVersion, paramKind.Kind), store.BindingOf(binding).ParamRef
	kind := c.Serve(gvk)
	switch {
	case ref == nil:
		return []any{nil}, nil
	case kind == nil:
		return []any{expression.OnParams.Value()}, nil
	case !kind.Namespaced && ref.Namespace != "":
		return nil, errors.New("failed to configure binding: paramRef.namespace must not be provided for a cluster-scoped `paramKind`")
	case kind.Namespaced && ref.Namespace == "" && !r.Kind.Namespaced:
		return nil, errors.New("failed to configure binding: cannot use namespaced paramRef in policy binding that matches cluster-scoped resources")
	}
	key := store.Key{GroupKind: api.StoredKind(gvk), Name: ref.Name}
	if kind.Namespaced {
		key.Namespace = cmp.Or(ref.Namespace, r.Object().GetNamespace())
	}
	candidates := []*store.Entry{c.Store.Entry(key)}
	if ref.Name == "" {
		candidates = c.Store.Tagged(store.OfKind(key.GroupKind, key.Namespace))
	}
	for _, entry := range candidates {
		switch secret := store.As[*corev1.Secret](entry); {
		case entry == nil || !c.mayBeSelected(ref.Selector, entry.Object()):
		case mayExist && secret != nil && len(secret.Data) == 0: // it was exported without them
			params = append(params, expression.OnParams.Value())
		default:
			params = append(params, c.content(asKind(entry.Object(), kind), entry.StandInFields))
		}
	}
	switch {
	case params != nil:
	case c.StandIns.In(key.Namespace):
		params = []any{expression.OnStandIn.Value()}
	case mayExist:
		params = []any{expression.OnParams.Value()}
	case ptr.Deref(ref.ParameterNotFoundAction, "") == admissionv1.DenyAction:
		err = errors.New("failed to configure binding: no params found for policy binding with `Deny` parameterNotFoundAction")
	}
	return params, err
}

// input returns a request as expressions see it, in the version of its kind that a rule has matched.
func (c *Chain) input(r *Request, matched *kube.Kind) expression.Input {
	known := func(text string) any {
		if c.StandIns.In(text) {
			return expression.OnStandIn.Value()
		}
		return text
	}
	obj := r.Object()
	in := expression.Input{Sent: r.Kind, Matched: matched, Operation: string(r.operation()), Name: known(obj.GetName()), Namespace: known(obj.GetNamespace())}
	_, in.Secret = obj.(*corev1.Secret)
	if r.Kind.Kind == "Namespace" && r.Kind.Group == "" {
		in.Namespace = in.Name
	}
	if !r.deleting {
		in.Object = c.content(asKind(obj, matched), r.StandInFields)
	}
	if r.Old != nil {
		in.OldObject = c.content(asKind(r.Old, matched), c.standInFieldsOf(r.Old))
	}
	return in
}

// policyInput is [Chain.input] with the namespace, which a webhook's conditions do not get.
func (c *Chain) policyInput(r *Request, matched *kube.Kind) expression.Input {
	in := c.input(r, matched)
	if namespace := c.namespaceOf(r); r.Kind.Namespaced && namespace != nil {
		in.NamespaceObject = c.content(namespace, c.standInFieldsOf(namespace))
		if c.StandIns.In(namespace.Name) {
			in.NamespaceObject = expression.OnStandIn.Value()
		}
	}
	return in
}

func (c *Chain) content(obj kube.Object, standIns standin.Fields) any {
	return standIns.Mask(kube.Content(obj), c.StandIns, expression.OnStandIn.Value())
}

func asKind(obj kube.Object, kind *kube.Kind) kube.Object {
	if converted, err := api.Convert(obj, kind.GroupVersionKind); err == nil {
		return converted
	}
	return obj
}

// standInFieldsOf returns the fields of a stored object that hold stand-ins.
func (c *Chain) standInFieldsOf(obj kube.Object) standin.Fields {
	if entry := c.Store.Entry(store.KeyOf(kube.RefOf(obj))); entry != nil {
		return entry.StandInFields
	}
	return nil
}

func denied(r *Request, policy, binding string, verdict expression.Verdict) error {
	message := fmt.Sprintf("ValidatingAdmissionPolicy '%s' with binding '%s' denied request: %s", policy, binding, verdict.Denial)
	err := apierrors.NewForbidden(r.Kind.GroupResource(), r.Object().GetName(), errors.New(message))
	status := &err.ErrStatus
	status.Details.Causes = []metav1.StatusCause{{Message: message}}
	switch status.Reason = cmp.Or(verdict.Reason, metav1.StatusReasonInvalid); status.Reason {
	case metav1.StatusReasonInvalid:
		status.Code = http.StatusUnprocessableEntity
	case metav1.StatusReasonRequestEntityTooLarge:
		status.Code = http.StatusRequestEntityTooLarge
	}
	return err
}

// doubts words why a policy is not decided.
var doubts = map[expression.Doubt]string{
	expression.OnRequester: "It reads who makes the request.",
	expression.OnStandIn:   "It reads a value that is not known.",
	expression.OnParams:    "It reads parameters that the simulated cluster lacks. Export the objects that its binding names, and their definition.",
	expression.OnCopy:      "It reads a Secret's data, or copies or moves a field, which is not simulated.",
	expression.NotRun:      "It was not run: it does not compile here, or the rules and policies before it were too costly.",
}

func undecided(ref kube.Ref, policy string, doubt expression.Doubt) store.Note {
	if doubt == expression.OnRequester {
		return store.Note{Ref: ref, Assumption: true, Summary: fmt.Sprintf("The admission policy %q lets the user who applies do so.", policy)}
	}
	return store.Note{
		Ref: ref, Incomplete: true, Summary: "Admission policy not decided",
		Detail: fmt.Sprintf("The policy %q may refuse this %s. %s", policy, ref.Kind, doubts[doubt]),
	}
}

// cached returns a member of a map, which it makes if need be.
func cached[K comparable, V any](members *map[K]V, key K, build func() V) V {
	member, ok := (*members)[key]
	if !ok {
		if member = build(); *members == nil {
			*members = map[K]V{}
		}
		(*members)[key] = member
	}
	return member
}
