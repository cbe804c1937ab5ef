package openapi_test

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/openapi"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// The table of served kinds is written by hand, and the shapes are measured.
func TestEveryServedKindHasAShape(t *testing.T) {
	for _, server := range cluster.Versions() {
		for _, kind := range kube.Kinds() {
			shape := openapi.For(server).Kind(kind.GroupVersionKind)
			listable := api.Serves(kind.GroupVersionKind, server) && kind.Kind != "TokenRequest"
			if measured := shape != nil && shape.Field("metadata") != nil; measured != listable {
				t.Errorf("%s on %s: has a shape = %t, is served = %t", kind.GroupVersionKind, server, measured, listable)
			}
		}
	}
}

func TestShapesFollowTheServerVersion(t *testing.T) {
	at := func(server string, steps ...any) *openapi.Shape {
		shape := openapi.For(version.Must(server)).Kind(schema.GroupVersionKind{Version: "v1", Kind: "Service"})
		for _, step := range value.PathOf(steps...) {
			shape = shape.Child(step)
		}
		return shape
	}
	for claim, holds := range map[string]bool{
		"a selector is merged by key on 1.21":      !at("1.21.2", "spec", "selector").Atomic,
		"a selector is replaced whole on 1.22":     at("1.22.4", "spec", "selector").Atomic,
		"topologyKeys is there on 1.21":            at("1.21.2", "spec").Field("topologyKeys") != nil,
		"topologyKeys is gone on 1.22":             at("1.22.4", "spec").Field("topologyKeys") == nil,
		"ports are keyed by port and protocol":     slices.Equal(at("1.34.3", "spec", "ports").Keys, []string{"port", "protocol"}),
		"the protocol has no default on 1.20":      at("1.20.3", "spec", "ports", 0, "protocol").Default == nil,
		"the protocol is TCP by default on 1.21":   at("1.21.2", "spec", "ports", 0, "protocol").Default == "TCP",
		"a target port is a number or a name":      at("1.34.3", "spec", "ports", 0, "targetPort").Type == openapi.IntOrString,
		"metadata has a dynamic part, a spec none": at("1.34.3", "metadata").Loose && !at("1.34.3", "spec").Loose,
	} {
		if !holds {
			t.Errorf("not true: %s", claim)
		}
	}
}
