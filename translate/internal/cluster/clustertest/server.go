package clustertest

import (
	"github.com/tfkube/tfkube/translate/internal/kube"
)

// Server is a real or a simulated cluster.
type Server interface {
	Get(ref kube.Ref) (kube.Object, error)
	Create(obj kube.Object, opts kube.WriteOptions) (kube.Object, error)
	Update(obj kube.Object, opts kube.WriteOptions) (kube.Object, error)
	Delete(ref kube.Ref) error
	// Settle returns once the controllers have seen the last write.
	Settle()
}

// Run carries out a step, and returns the answer to it and to a later read.
func (s *Step) Run(server Server) (answer, later Answer) {
	sent, err := new(Question).Request(s.Object)
	if err != nil {
		return Answer{Err: err}, Answer{Err: err}
	}
	var returned kube.Object
	switch ref := kube.RefOf(sent); s.Verb {
	case Create:
		returned, err = server.Create(sent, kube.WriteOptions{})
	case Update:
		returned, err = server.Update(sent, kube.WriteOptions{})
	case Delete:
		err = server.Delete(ref)
	}
	answer = answered(sent, returned, err)
	server.Settle()
	returned, err = server.Get(kube.RefOf(sent))
	return answer, answered(sent, returned, err)
}

// ask puts a question about obj, which is the step's object for a create and the stored one for an update.
func (q *Question) ask(server Server, obj kube.Object) Answer {
	sent, err := q.Request(obj)
	if err != nil {
		return Answer{Err: err}
	}
	write := server.Create
	if q.Verb == Update {
		write = server.Update
	}
	returned, err := write(sent, kube.WriteOptions{DryRun: true})
	return answered(sent, returned, err)
}

// An Examiner puts the questions of one verb about one object.
type Examiner struct {
	server Server
	object kube.Object
	usual  Answer // to the object as it is
}

// Examine prepares for the questions about a step: those that create before it is run, and
// those that update after. It returns nil if the server does not take the object as it is.
func (s *Step) Examine(server Server, verb Verb) *Examiner {
	e := &Examiner{server: server, object: s.Object}
	if verb == Update {
		var err error
		if e.object, err = server.Get(kube.RefOf(s.Object)); err != nil {
			return nil
		}
	}
	if e.usual = (&Question{Verb: verb}).ask(server, e.object); e.usual.Err != nil {
		return nil
	}
	return e
}

// Ask returns the text of the answer to a question, and the refusal if it is one.
func (e *Examiner) Ask(q *Question) (string, error) {
	answer := q.ask(e.server, e.object)
	return answer.Text(e.usual), answer.Err
}
