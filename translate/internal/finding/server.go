package finding

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// server is what the cluster did with one object.
type server struct {
	object      kube.Object
	history     []cluster.Step
	sent, saved kube.Node
}

func serverSide(stored simulate.Stored) *server {
	s := &server{object: stored.Object, history: stored.History, saved: kube.Root(stored.Object)}
	for _, step := range slices.Backward(stored.History) {
		if step.Stage == cluster.Request {
			s.sent = kube.Root(step.Object)
			break
		}
	}
	return s
}

// originOf returns who set field. A block is the request's if anything in it is.
func (s *server) originOf(field value.Path) (origin cluster.Origin) {
	for _, o := range cluster.Origins(s.history, field) {
		if o.Stage == cluster.Request {
			return o
		}
		if origin.Field == nil || origin.Stage == cluster.Defaulting {
			origin = o
		}
	}
	return origin
}
