package cluster_test

import (
	"testing"

	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/tfkube/tfkube/translate/internal/kube"
)

func TestDefaultsThatMultiplyAreRefused(t *testing.T) {
	schema := "{type: object}"
	for range 60 {
		schema = "{type: object, properties: {twins: {type: array, default: [{}, {}], items: " + schema + "}}}"
	}
	c := newCluster(t, "1.34", definition(schema))
	want(t, refusal(t, c, `{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, namespace: default}, spec: {}}`),
		"Request entity too large: the defaults of its definition make the object too large to store")
}

func TestAHugeQuantityInAnAnnotationIsIgnored(t *testing.T) {
	c := newCluster(t, "1.34", "")
	ref := kube.RefOf(create(t, c, `{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler,
		spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 3, targetCPUUtilizationPercentage: 50},
		metadata: {name: web, namespace: default, annotations: {
			autoscaling.alpha.kubernetes.io/metrics: '[{"type": "Pods", "pods": {"metricName": "m", "targetAverageValue": "1e-999999999"}}]',
			autoscaling.alpha.kubernetes.io/behavior: '{"ScaleUp": {"Tolerance": 1e-999999999, "Policies": [{"Type": "Pods", "Value": 1, "PeriodSeconds": 9}]}}'}}}`))
	ref.Version = "v2"
	spec := get(t, c, ref).(*autoscalingv2.HorizontalPodAutoscaler).Spec
	want(t, len(spec.Metrics), 1)
	want(t, spec.Behavior.ScaleUp, &autoscalingv2.HPAScalingRules{Policies: []autoscalingv2.HPAScalingPolicy{{Type: "Pods", Value: 1, PeriodSeconds: 9}}})
}
