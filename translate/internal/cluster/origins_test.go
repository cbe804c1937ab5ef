package cluster_test

import (
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/kube"
)

func wantOrigins(t *testing.T, c *cluster.Cluster, obj kube.Object, wanted map[string]string) {
	t.Helper()
	got := map[string]string{}
	history := c.History(kube.RefOf(obj))
	for _, origin := range cluster.Origins(history, nil) {
		want(t, cluster.Origins(history, origin.Field), []cluster.Origin{origin})
		if path := origin.Field.String(); wanted[path] != "" {
			got[path] = fmt.Sprint(origin.Stage, " ", origin.Actor)
		}
	}
	want(t, got, wanted)
}

func TestOriginsOfAPod(t *testing.T) {
	c := newCluster(t, "1.34", `{apiVersion: v1, kind: LimitRange, metadata: {name: limits}, spec: {limits: [{type: Container, default: {cpu: "1"}}]}}`)
	wantOrigins(t, c, create(t, c, pod("default", "volumes: [{name: data, emptyDir: {}}],")), map[string]string{
		"spec.volumes[0].emptyDir":                "request test",
		"spec.dnsPolicy":                          "defaulting kube-apiserver",
		"spec.volumes[1].name":                    "admission ServiceAccount",
		"spec.tolerations[0].key":                 "admission DefaultTolerationSeconds",
		"spec.containers[0].resources.limits.cpu": "admission LimitRanger",
		"status.phase":                            "controller node",
	})
}

func TestOriginsFollowAnItemThatMoves(t *testing.T) {
	c := newCluster(t, "1.34", "")
	edited := kube.Copy(create(t, c, deployment("default", ""))).(*appsv1.Deployment)
	spec := &edited.Spec.Template.Spec
	spec.Containers = append([]corev1.Container{{Name: "proxy", Image: "envoy:1", TerminationMessagePath: "/dev/termination-log"}}, spec.Containers...)
	if _, err := c.Update(edited, kube.WriteOptions{Manager: "editor"}); err != nil {
		t.Fatal(err)
	}
	wantOrigins(t, c, edited, map[string]string{
		"spec.template.spec.containers[0].terminationMessagePath":   "request editor",
		"spec.template.spec.containers[1].terminationMessagePath":   "defaulting kube-apiserver",
		"spec.template.spec.containers[1].image":                    "request test",
		`metadata.annotations["deployment.kubernetes.io/revision"]`: "controller deployment",
	})
}

func TestItemsThatShareANameStayInTheirPlaces(t *testing.T) {
	c := newCluster(t, "1.34", "")
	edited := kube.Copy(create(t, c, deployment("default", "imagePullSecrets: [{name: a}],"))).(*appsv1.Deployment)
	spec := &edited.Spec.Template.Spec
	spec.ImagePullSecrets = append(spec.ImagePullSecrets, spec.ImagePullSecrets...)
	if _, err := c.Update(edited, kube.WriteOptions{Manager: "editor"}); err != nil {
		t.Fatal(err)
	}
	wantOrigins(t, c, edited, map[string]string{
		"spec.template.spec.imagePullSecrets[0].name": "request test",
		"spec.template.spec.imagePullSecrets[1].name": "request editor",
	})
}

func TestStringDataStaysTheRequests(t *testing.T) {
	c := newCluster(t, "1.34", "")
	secret := create(t, c, `{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: default}, stringData: {key: text}}`)
	wantOrigins(t, c, secret, map[string]string{"data.key": "request test", "type": "defaulting kube-apiserver"})
}
