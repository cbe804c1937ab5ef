package eval_test

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/provider/builtin"
	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/provider/utility"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// echoHost has the schemas of a real release. An instance's state is its configuration and a uid.
type echoHost struct {
	unanswered []func()
	release    *release.Release
	uid        *value.Value
	visited    []*eval.Instance
}

func newHost(uid *value.Value) *echoHost {
	return &echoHost{release: release.Load(version.Must("2.38.0")), uid: uid}
}

func (h *echoHost) Schema(mode config.Mode, typeName string) (*schema.Block, error) {
	block := h.release.Resource(typeName)
	switch {
	case mode == config.Provider:
		block = h.release.Provider()
	case typeName == builtin.TypeName:
		block = builtin.Data{}.Schema()
	case utility.Has(typeName):
		block = utility.Resource(typeName, "").Schema()
	case mode == config.Data:
		block = h.release.DataSource(typeName)
	case typeName == "kubernetes_node_taint":
		return nil, &eval.UnpredictedError{Reason: "There are no nodes."}
	}
	if block == nil {
		return nil, fmt.Errorf("the provider does not support %q", typeName)
	}
	return block, nil
}

func (h *echoHost) Rank(typeName string) int {
	if strings.HasPrefix(typeName, "kubernetes_namespace") {
		return 0
	}
	return 1
}

func (h *echoHost) Check(*schema.Block, *eval.Instance) hcl.Diagnostics { return nil }

// Visit answers as late as a host may.
func (h *echoHost) Visit(inst *eval.Instance) *eval.Answer {
	answer := &eval.Answer{}
	state, stage := h.echo(inst)
	h.unanswered = append(h.unanswered, func() { answer.State, answer.Stage = state, stage })
	return answer
}

func (h *echoHost) Await() {
	for _, answer := range h.unanswered {
		answer()
	}
	h.unanswered = nil
}

func (h *echoHost) echo(inst *eval.Instance) (*value.Value, eval.Stage) {
	h.visited = append(h.visited, inst)
	return inst.Config.WithAt(value.PathOf("metadata", 0, "uid"), h.uid), eval.Planned
}
