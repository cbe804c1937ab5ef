package api

import (
	"encoding/json"
	"strings"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// autoscaling/v1 has one target, for CPU. It carries the rest of an autoscaler in annotations.
const (
	MetricsAnnotation  = "autoscaling.alpha.kubernetes.io/metrics"
	behaviorAnnotation = "autoscaling.alpha.kubernetes.io/behavior"
	cpuTargetKey       = "targetCPUUtilizationPercentage"
)

// flatMetrics gives, for each source of a metric, the autoscaling/v1 name of
// each field that autoscaling/v2 nests.
var flatMetrics = map[string]map[string]string{
	"resource":          {"target.averageUtilization": "targetAverageUtilization", "target.averageValue": "targetAverageValue"},
	"containerResource": {"target.averageUtilization": "targetAverageUtilization", "target.averageValue": "targetAverageValue"},
	"pods":              {"metric.name": "metricName", "metric.selector": "selector", "target.averageValue": "targetAverageValue"},
	"object":            {"metric.name": "metricName", "metric.selector": "selector", "target.value": "targetValue", "target.averageValue": "averageValue"},
	"external":          {"metric.name": "metricName", "metric.selector": "metricSelector", "target.value": "targetValue", "target.averageValue": "targetAverageValue"},
}

func autoscalerToV1(autoscaler members) {
	spec := at(autoscaler, "spec")
	var others []autoscalingv1.MetricSpec
	for _, metric := range each(spec, "metrics") {
		resource := at(metric, "resource")
		if percent := at(resource, "target")["averageUtilization"]; resource["name"] == "cpu" && percent != nil {
			if spec[cpuTargetKey] == nil {
				spec[cpuTargetKey] = percent
			}
			continue
		}
		var flat autoscalingv1.MetricSpec
		if runtime.DefaultUnstructuredConverter.FromUnstructured(flatten(metric), &flat) == nil {
			others = append(others, flat)
		}
	}
	if others != nil {
		annotate(autoscaler, MetricsAnnotation, others)
	}
	var behavior autoscalingv2.HorizontalPodAutoscalerBehavior
	if set := at(spec, "behavior"); set != nil && runtime.DefaultUnstructuredConverter.FromUnstructured(set, &behavior) == nil {
		annotate(autoscaler, behaviorAnnotation, untaggedBehavior{untagged(behavior.ScaleUp), untagged(behavior.ScaleDown)})
	}
}

// untaggedBehavior spells a behavior as the annotation does, with Go's field names.
type untaggedBehavior struct{ ScaleUp, ScaleDown *untaggedRules }

type untaggedRules struct {
	StabilizationWindowSeconds *int32
	SelectPolicy               *autoscalingv2.ScalingPolicySelect
	Policies                   []untaggedPolicy
}

type untaggedPolicy struct {
	Type                 autoscalingv2.HPAScalingPolicyType
	Value, PeriodSeconds int32
}

func untagged(rules *autoscalingv2.HPAScalingRules) *untaggedRules {
	if rules == nil {
		return nil
	}
	plain := &untaggedRules{StabilizationWindowSeconds: rules.StabilizationWindowSeconds, SelectPolicy: rules.SelectPolicy}
	for _, policy := range rules.Policies {
		plain.Policies = append(plain.Policies, untaggedPolicy(policy))
	}
	return plain
}

func (plain *untaggedRules) tagged() *autoscalingv2.HPAScalingRules {
	if plain == nil {
		return nil
	}
	rules := &autoscalingv2.HPAScalingRules{StabilizationWindowSeconds: plain.StabilizationWindowSeconds, SelectPolicy: plain.SelectPolicy}
	for _, policy := range plain.Policies {
		rules.Policies = append(rules.Policies, autoscalingv2.HPAScalingPolicy(policy))
	}
	return rules
}

func annotate(obj members, key string, content any) {
	text, err := json.Marshal(content)
	if err != nil {
		return
	}
	if at(obj, "metadata", "annotations") == nil {
		at(obj, "metadata")["annotations"] = members{}
	}
	at(obj, "metadata", "annotations")[key] = string(text)
}

// autoscalerFromV1 ignores an annotation that is malformed, as a server does.
func autoscalerFromV1(autoscaler members) {
	spec, annotations := at(autoscaler, "spec"), at(autoscaler, "metadata", "annotations")
	text, _ := annotations[MetricsAnnotation].(string)
	metrics := annotatedMetrics(text)
	if percent := spec[cpuTargetKey]; percent != nil {
		metrics = append(metrics, nest(members{"type": "Resource", "resource": members{"name": "cpu", "targetAverageUtilization": percent}}))
	}
	spec["metrics"] = metrics
	var behavior untaggedBehavior
	if text, ok := annotations[behaviorAnnotation].(string); ok && json.Unmarshal([]byte(text), &behavior) == nil {
		tagged := &autoscalingv2.HorizontalPodAutoscalerBehavior{ScaleUp: behavior.ScaleUp.tagged(), ScaleDown: behavior.ScaleDown.tagged()}
		if content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(tagged); err == nil {
			spec["behavior"] = content
		}
	}
	delete(annotations, MetricsAnnotation)
	delete(annotations, behaviorAnnotation)
}

func annotatedMetrics(text string) (metrics []any) {
	var flat []members
	if utiljson.Unmarshal([]byte(text), &flat) != nil {
		return nil
	}
	for _, metric := range flat {
		if fill(new(autoscalingv1.MetricSpec), metric) != nil {
			return nil
		}
		metrics = append(metrics, nest(metric))
	}
	return metrics
}

func flatten(metric members) members {
	for key, names := range flatMetrics {
		source := at(metric, key)
		for nested, flat := range names {
			outer, inner, _ := strings.Cut(nested, ".")
			move(at(source, outer), inner, source, flat)
		}
		move(source, "describedObject", source, "target")
	}
	return metric
}

func nest(metric members) members {
	for key, names := range flatMetrics {
		source := at(metric, key)
		if source == nil {
			continue
		}
		move(source, "target", source, "describedObject")
		target := members{"type": "Value"}
		source["metric"], source["target"] = members{}, target
		for nested, flat := range names {
			outer, inner, _ := strings.Cut(nested, ".")
			move(source, flat, at(source, outer), inner)
		}
		if target["averageUtilization"] != nil {
			target["type"] = "Utilization"
		} else if target["averageValue"] != nil {
			target["type"] = "AverageValue"
		}
	}
	return metric
}
