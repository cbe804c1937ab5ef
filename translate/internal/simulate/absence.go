package simulate

// The simulated cluster lacks most of what a real one has. This file says when the real one lacks it too.

import (
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/opaque"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// announce tells the clusters what the plan says of the objects that they may take to exist.
func (a *applier) announce() {
	p := a.plan
	shared := len(p.Unpredicted)+len(p.UnpredictedLive) > 0 || p.Stack.Config.HasForeign(opaque.MayWrite)
	for _, change := range p.Changes {
		if shared {
			change.Cluster.Share()
		}
		if change.Action != plan.Create && !change.Replaces() {
			continue
		}
		if a.world.hypothetical {
			change.Cluster.Yield(cluster.YieldAll)
		} else if a.world.applies > 0 || len(a.before) > 0 {
			change.Cluster.Yield(cluster.YieldNone)
		}
		_, written := change.Written()
		// A token secret that comes before its account does not survive.
		if strings.HasPrefix(change.Address.Type, "kubernetes_service_account") || written.Get("kind").Text() == "ServiceAccount" {
			if ref := change.plannedRef(); ref.Name == "" || change.Cluster.StandIns.In(ref.Name) {
				change.Cluster.Share()
			} else {
				change.Cluster.Announce(ref)
			}
		}
	}
}

// plannedRef names the object that a change creates, as far as that is known.
func (c *Change) plannedRef() kube.Ref {
	if c.request != nil {
		return kube.RefOf(c.request)
	}
	request, err := c.Type.Request(c.Session, resource.ApplyInput{Planned: c.After, Config: c.After}, nil)
	if err != nil || request.Partial {
		return kube.Ref{}
	}
	return kube.RefOf(request.Object)
}

// creation is an object that a plan creates. A namespace has only the name.
type creation struct {
	in                    *cluster.Cluster
	kind, namespace, name string
}

// creates reports whether the plan so far creates an object or its namespace, so that it cannot be there yet.
func (p *planner) creates(in *cluster.Cluster, ref kube.Ref) bool {
	if p.creations == nil {
		p.creations = map[creation]bool{}
	}
	for ; p.surveyed < len(p.Changes); p.surveyed++ {
		if c := p.Changes[p.surveyed]; c.Action == plan.Create && !strings.HasPrefix(c.Address.Type, "kubernetes_default_") {
			made := c.plannedRef()
			p.creations[creation{c.Cluster, made.Kind, made.Namespace, made.Name}] = true
		}
	}
	return ref.Name != "" && p.creations[creation{in, ref.Kind, ref.Namespace, ref.Name}] ||
		ref.Namespace != "" && p.creations[creation{in, "Namespace", "", ref.Namespace}]
}

// tooEarly is a data source that is read while planning.
type tooEarly struct {
	resource.Data
	planner *planner
	inst    *eval.Instance
}

// Read gives the real answer for an object that this very plan creates.
func (t tooEarly) Read(s *resource.Session, config *value.Value) (*value.Value, error) {
	state, err := t.Data.Read(s, config)
	if absent, ok := errors.AsType[*resource.AbsentError](err); ok && t.planner.creates(t.planner.world.cluster(t.inst), absent.Ref) {
		return absent.State, absent.Refusal
	}
	return state, err
}

// missing is a client that notes the last object that it did not find. It finds none that is only assumed to exist.
type missing struct {
	kube.Client
	in  *cluster.Cluster
	ref kube.Ref
}

// Get implements [kube.Client].
func (m *missing) Get(ref kube.Ref) (kube.Object, error) {
	obj, err := m.Client.Get(ref)
	if err == nil && m.in.IsAssumed(ref) {
		return nil, apierrors.NewNotFound(schema.GroupResource{Resource: ref.Kind}, ref.Name)
	}
	if apierrors.IsNotFound(err) {
		m.ref = ref
	}
	return obj, err
}

// absentImport returns the error for an import of an object that the simulated cluster does not have.
func absentImport(change *Change, ref kube.Ref) error {
	id := change.Instance.ImportID
	unknown := strings.Contains(id, "(") // as a stand-in is spelled, and no name is
	if ref.Name == "" || unknown || !change.Cluster.Lacks(ref) {
		// An import says that the object exists, so the simulated cluster is what is lacking.
		return &resource.UnpredictedError{Reason: fmt.Sprintf(
			"The imported object %q is not in the simulated cluster. Pass it with --cluster, or create it in --prior.", id)}
	}
	return &resource.Error{
		Summary: "Cannot import non-existent remote object",
		Detail:  fmt.Sprintf("The cluster has no %s with the id %q.%s", ref.Kind, id, change.Cluster.DidYouMean(ref)),
	}
}
