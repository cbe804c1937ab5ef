package cluster_test

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/version"
)

func TestStartsWithWhatEveryClusterHas(t *testing.T) {
	c := newCluster(t, "1.34", "")
	var names []string
	for _, kind := range []string{"Namespace", "Service"} {
		objects, err := c.List(corev1.SchemeGroupVersion.WithKind(kind), "")
		if err != nil {
			t.Fatal(err)
		}
		for _, obj := range objects {
			names = append(names, obj.GetName())
		}
	}
	want(t, names, []string{"default", "kube-node-lease", "kube-public", "kube-system", "kubernetes"})
	want(t, get(t, c, core("Service", "default", "kubernetes")).(*corev1.Service).Spec.ClusterIP, "10.96.0.1")
	want(t, notes(c), nil)
}

func TestAWriteNeitherChangesNorKeepsItsObject(t *testing.T) {
	c, sent := newCluster(t, "1.34", ""), decode(t, pod("default", ""))[0]
	original := kube.Copy(sent)
	if _, err := c.Create(sent, kube.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	want(t, sent, original)
	sent.GetLabels()["app"] = "changed"
	for _, step := range c.History(kube.RefOf(sent)) {
		want(t, step.Object.GetLabels()["app"], "web")
	}
}

func TestADryRunStoresNothing(t *testing.T) {
	c := newCluster(t, "1.34", "")
	answer, err := c.Create(decode(t, pod("default", ""))[0], kube.WriteOptions{DryRun: true})
	if err != nil {
		t.Fatal(err)
	}
	want(t, answer.(*corev1.Pod).Spec.ServiceAccountName, "default")
	_, err = c.Get(kube.RefOf(answer))
	want(t, apierrors.IsNotFound(err), true)
}

func TestAWriteIsAnsweredBeforeTheControllersAct(t *testing.T) {
	c := newCluster(t, "1.34", "")
	answer, err := c.Create(decode(t, deployment("default", ""))[0], kube.WriteOptions{})
	if err != nil {
		t.Fatal(err)
	}
	want(t, answer.GetAnnotations(), nil)
	later := get(t, c, kube.RefOf(answer)).(*appsv1.Deployment)
	want(t, later.Annotations, map[string]string{"deployment.kubernetes.io/revision": "1"})
	want(t, later.Status.AvailableReplicas, 1)
}

func TestAJobWithNoTimeToLiveGoesWhenTheClusterSettles(t *testing.T) {
	for ttl, gone := range map[int]bool{0: true, 3600: false} {
		c := newCluster(t, "1.34", "")
		job := create(t, c, fmt.Sprintf(`{apiVersion: batch/v1, kind: Job, metadata: {name: once, namespace: default},
			spec: {ttlSecondsAfterFinished: %d, template: {spec: {restartPolicy: Never, containers: [{name: app, image: busybox}]}}}}`, ttl))
		c.Settle()
		_, err := c.Get(kube.RefOf(job))
		want(t, apierrors.IsNotFound(err), gone)
	}
}

func TestDeletingAnOwnerDeletesWhatItOwns(t *testing.T) {
	c := newCluster(t, "1.34", "")
	owner := create(t, c, `{apiVersion: v1, kind: ConfigMap, metadata: {name: owner, namespace: default}}`)
	owned := create(t, c, `{apiVersion: v1, kind: ConfigMap, metadata: {name: owned, namespace: default,
		ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: owner, uid: `+string(owner.GetUID())+`}]}}`)
	want(t, c.Delete(kube.RefOf(owner)), nil)
	_, err := c.Get(kube.RefOf(owned))
	want(t, apierrors.IsNotFound(err), true)
}

func TestMadeUpValuesDifferAndAreRecognised(t *testing.T) {
	const service = `{apiVersion: v1, kind: Service, metadata: {name: web, generateName: web-, namespace: default}, spec: {type: LoadBalancer, ports: [{port: 80}]}}`
	c, seen := newCluster(t, "1.34", ""), map[string]bool{}
	for range 30 {
		sent := decode(t, service)[0]
		sent.SetName("")
		created, err := c.Create(sent, kube.WriteOptions{})
		if err != nil {
			t.Fatal(err)
		}
		s := created.(*corev1.Service)
		for _, text := range []string{s.Name, string(s.UID), s.Spec.ClusterIP, fmt.Sprint(s.Spec.Ports[0].NodePort)} {
			if seen[text] || !c.MadeUp("http://"+text+"/") {
				t.Errorf("%s: given twice %t, recognised %t", text, seen[text], c.MadeUp(text))
			}
			seen[text] = true
		}
	}
	want(t, seen["web-xxxxx"], true)
	for _, chosen := range []string{"web-", "10.96.0.10", "30080", "80", "other-xxxxx"} {
		want(t, c.MadeUp(chosen), false)
	}
}

func TestTokenRequests(t *testing.T) {
	request := func(spec string) string {
		return `{apiVersion: authentication.k8s.io/v1, kind: TokenRequest, metadata: {name: default, namespace: default}, spec: {` + spec + `}}`
	}
	c := newCluster(t, "1.34", "")
	answer, err := c.Create(decode(t, request(""))[0], kube.WriteOptions{})
	if err != nil {
		t.Fatal(err)
	}
	token := answer.(*authenticationv1.TokenRequest)
	want(t, *token.Spec.ExpirationSeconds, 3600)
	want(t, c.MadeUp(token.Status.Token), true)
	want(t, strings.HasSuffix(refusal(t, c, request("expirationSeconds: 60")), "may not specify a duration less than 10 minutes"), true)
	want(t, refusal(t, c, request("boundObjectRef: {apiVersion: v1, kind: Secret, name: absent}")), `secrets "absent" not found`)
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		cluster.New(version.New(1, 34, 3), nil)
	}
}

// BenchmarkCreate fills a cluster with workloads and what goes with them, under a quota. The time per object must not grow.
func BenchmarkCreate(b *testing.B) {
	samples := decode(b, strings.Join([]string{
		deployment("default", ""), pod("default", ""),
		`{apiVersion: v1, kind: Service, metadata: {name: web, namespace: default}, spec: {selector: {app: web}, ports: [{port: 80}]}}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: default}, data: {a: b}}`,
	}, "\n---\n"))
	for _, n := range []int{4, 1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			objects := make([]kube.Object, n)
			for i := range objects {
				objects[i] = kube.Copy(samples[i%len(samples)])
				objects[i].SetName(fmt.Sprint("web-", i))
			}
			quota := decode(b, `{apiVersion: v1, kind: ResourceQuota, metadata: {name: quota}, spec: {hard: {pods: 1M}}}`)
			for b.Loop() {
				c := cluster.New(version.New(1, 34, 3), quota)
				for _, obj := range objects {
					if _, err := c.Create(obj, kube.WriteOptions{}); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
