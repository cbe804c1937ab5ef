package typed

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// podSpecRules hold for a pod and for a template alike.
func podSpecRules() []mapper.Rule {
	return slices.Concat(containerRules(), schedulingRules(), securityRules(), podVolumeRules(), tokenRules(), []mapper.Rule{
		{Name: "no deadline is sent for 0", Do: mapper.OmitZero[corev1.PodSpec]("active_deadline_seconds")},
		{Name: "empty settings read as no block", Do: mapper.HideEmpty[corev1.PodSpec]("affinity", "dns_config", "security_context")},
		{Name: "empty blocks of a pod crash", Do: mapper.OnEmpty[corev1.PodSpec](mapper.Crash,
			"container", "host_aliases", "image_pull_secrets", "init_container", "toleration", "topology_spread_constraint", "volume")},
		{Name: "an empty first gate hides the others", Do: mapper.OnEmpty[corev1.PodSpec](mapper.FirstClears|mapper.Crash, "readiness_gate")},
		{Name: "an empty os is not sent", Do: mapper.OnEmpty[corev1.PodSpec](mapper.Skip, "os")},
		{Name: "an empty DNS option crashes", Do: mapper.OnEmpty[corev1.PodDNSConfig](mapper.Crash, "option")},
		{Name: "a DNS option always has a value", Do: mapper.SendEmpty[corev1.PodDNSConfigOption]("value")},
		{Name: "unset service links read as enabled", In: between("1.13.3", "2.0.0"), Do: mapper.AfterRead(
			func(spec *corev1.PodSpec, block *value.Value, _ mapper.Scope) *value.Value {
				if spec.EnableServiceLinks == nil {
					return block.With("enable_service_links", value.Bool(true))
				}
				return block
			})},
	})
}

// templateRules hold for the pod template of a workload.
func templateRules() []mapper.Rule {
	return slices.Concat(podSpecRules(), tolerationRules("2.38.0"), nestedMetadataRules(isPodTemplate))
}

func containerRules() []mapper.Rule {
	return []mapper.Rule{
		{Name: "an empty variable crashes", In: before("2.7.0"), Do: mapper.OnEmpty[corev1.Container](mapper.Crash, "env")},
		{Name: "an empty variable is not sent", In: since("2.7.0"), Do: mapper.OnEmpty[corev1.Container](mapper.Skip, "env")},
		{Name: "empty blocks of a container crash", Do: mapper.OnEmpty[corev1.Container](mapper.Crash, "env_from", "volume_device")},
		{Name: "an empty header crashes", Do: mapper.OnEmpty[corev1.HTTPGetAction](mapper.Crash, "http_header")},
		{Name: "a gRPC probe always names a service", Do: mapper.SendEmpty[corev1.GRPCAction]("service")},
		{Name: "an empty divisor is parsed", Do: mapper.SendEmpty[corev1.ResourceFieldSelector]("divisor")},
		{Name: "a selector has no quantity", In: before("2.0.3"), Do: mapper.Ignored[corev1.ResourceFieldSelector]("quantity")},
		{Name: "an empty block of quantities crashes", In: before("2.0.0"), Do: mapper.OnEmpty[corev1.ResourceRequirements](mapper.Crash, "limits", "requests")},
		{Name: "requests must stay below limits", Do: mapper.Ceiling[corev1.ResourceRequirements]("limits")},
		{Name: "a mount always has a propagation", Do: mapper.SendEmpty[corev1.VolumeMount]("mount_propagation")},
		{Name: "an unset propagation reads as None", In: since("2.20.0"), Do: mapper.AfterRead(
			func(mount *corev1.VolumeMount, block *value.Value, _ mapper.Scope) *value.Value {
				if mount.MountPropagation == nil {
					return block.With("mount_propagation", value.String(string(corev1.MountPropagationNone)))
				}
				return block
			})},
	}
}

func schedulingRules() []mapper.Rule {
	const (
		required  = "required_during_scheduling_ignored_during_execution"
		preferred = "preferred_during_scheduling_ignored_during_execution"
	)
	return append(nodeSelectorRules(), []mapper.Rule{
		{Name: "an empty affinity reads as no block", Do: mapper.HideEmpty[corev1.Affinity]("node_affinity", "pod_affinity", "pod_anti_affinity")},
		{Name: "a node selector without terms reads as no block", Do: mapper.HideEmpty[corev1.NodeAffinity](required)},
		{Name: "an empty first affinity term hides the others", Do: mapper.OnEmpty[corev1.PodAffinity](mapper.FirstClears|mapper.Crash, required, preferred)},
		{Name: "an empty first anti-affinity term hides the others", Do: mapper.OnEmpty[corev1.PodAntiAffinity](mapper.FirstClears|mapper.Crash, required, preferred)},
		{Name: "an empty weighted term crashes", Do: mapper.OnEmpty[corev1.WeightedPodAffinityTerm](mapper.Crash, "pod_affinity_term")},
		{Name: "no domain count is sent for 0", Do: mapper.OmitZero[corev1.TopologySpreadConstraint]("min_domains")},
		{Name: "label keys have the default hash", Do: mapper.TypedHash[corev1.TopologySpreadConstraint]("match_label_keys")},
		{Name: "a taints policy is read through the affinity policy", In: between("2.27.0", "2.31.0"), Do: mapper.ReadCrashes(
			"a topology_spread_constraint that has node_taints_policy but no node_affinity_policy",
			func(c *corev1.TopologySpreadConstraint) bool {
				return c.NodeTaintsPolicy != nil && c.NodeAffinityPolicy == nil
			})},
	}...)
}

func nodeSelectorRules() []mapper.Rule {
	return []mapper.Rule{
		{Name: "an empty first node selector term hides the others", Do: mapper.OnEmpty[corev1.NodeSelector](mapper.FirstClears, "node_selector_term")},
		{Name: "an empty node requirement crashes", Do: mapper.OnEmpty[corev1.NodeSelectorTerm](mapper.Crash, "match_expressions", "match_fields")},
	}
}

func securityRules() []mapper.Rule {
	return append(seLinuxRules(), []mapper.Rule{
		{Name: "an empty capability crashes", Do: mapper.OnEmpty[corev1.Capabilities](mapper.Crash, "add", "drop")},
		{Name: "an empty sysctl crashes", Do: mapper.OnEmpty[corev1.PodSecurityContext](mapper.Crash, "sysctl")},
		{Name: "groups have the default hash", Do: mapper.TypedHash[corev1.PodSecurityContext]("supplemental_groups")},
		{Name: "only a Localhost profile has a path", Do: mapper.SendIf[corev1.SeccompProfile](mayEqual("type", "Localhost"), "localhost_profile")},
		{Name: "a Localhost profile always has a path", Do: mapper.SendEmpty[corev1.SeccompProfile]("localhost_profile")},
		{Name: "unset Windows options are sent empty", Do: mapper.SendEmpty[corev1.WindowsSecurityContextOptions](
			"gmsa_credential_spec", "gmsa_credential_spec_name", "run_as_username")},
	}...)
}

func seLinuxRules() []mapper.Rule {
	return []mapper.Rule{
		{Name: "an SELinux type is read only with a user", In: before("2.10.0"), Do: mapper.AfterRead(
			func(options *corev1.SELinuxOptions, block *value.Value, _ mapper.Scope) *value.Value {
				if options.User == "" {
					return block.With("type", nil)
				}
				return block
			})},
	}
}
