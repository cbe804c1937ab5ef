package cluster

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/tfkube/tfkube/translate/internal/version"
)

// selectableFields are those that a field selector may name in a built-in kind, besides the name and the namespace.
var selectableFields = []struct {
	kind, fields string
	in           version.Range
}{
	{kind: "CertificateSigningRequest", fields: "spec.signerName"},
	{kind: "Job", fields: "status.successful"},
	{kind: "Namespace", fields: "status.phase"},
	{kind: "Node", fields: "spec.unschedulable"},
	{kind: "Pod", fields: "spec.nodeName spec.restartPolicy spec.schedulerName spec.serviceAccountName"},
	{kind: "Pod", fields: "spec.hostNetwork", in: version.Since("1.28")},
	{kind: "Pod", fields: "status.nominatedNodeName status.phase status.podIP status.podIPs"},
	{kind: "ReplicationController", fields: "status.replicas"},
	{kind: "Secret", fields: "type"},
	{kind: "Service", fields: "spec.clusterIP spec.type", in: version.Since("1.31")},
}

// Selectable implements [kube.Client].
func (c *Cluster) Selectable(gvk schema.GroupVersionKind) []string {
	fields := []string{"metadata.name"}
	if gvk.Group != "" || gvk.Kind != "Namespace" && gvk.Kind != "Node" {
		fields = append(fields, "metadata.namespace")
	}
	if s := c.customSchema(gvk); s != nil {
		return append(fields, s.Selectable...)
	}
	for _, selectable := range selectableFields {
		if selectable.kind == gvk.Kind && selectable.in.Has(c.version) {
			fields = append(fields, strings.Fields(selectable.fields)...)
		}
	}
	return fields
}
