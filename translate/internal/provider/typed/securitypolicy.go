package typed

import (
	policyv1beta1 "k8s.io/api/policy/v1beta1"

	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/provider/typed/mapper"
	"github.com/tfkube/tfkube/translate/internal/value"
)

func securityPolicy() *kind {
	return &kind{
		api: api(policyv1beta1.SchemeGroupVersion, "PodSecurityPolicy"),
		rules: append(seLinuxRules(), []mapper.Rule{
			{Name: "flex volumes crash a create", Do: crashesOnCreate("allowed_flex_volumes")},
			{Name: "host ports crash a create", In: before("1.12.0"), Do: crashesOnCreate("host_ports")},
		}...),
		update: []step{
			{name: "each changed field is sent, but for read_only_root_filesystem", do: changedInSpec(
				"allow_privilege_escalation", "allowed_capabilities", "allowed_flex_volumes", "allowed_host_paths",
				"allowed_proc_mount_types", "allowed_unsafe_sysctls", "default_add_capabilities", "default_allow_privilege_escalation",
				"forbidden_sysctls", "fs_group", "host_ipc", "host_network", "host_pid", "host_ports", "privileged",
				"required_drop_capabilities", "run_as_group", "run_as_user", "supplemental_groups", "volumes")},
			{name: "host paths are sent under names that the server ignores", in: before("2.7.0"), do: func(w *write) error {
				if w.changes("spec.allowed_host_paths") {
					clear(w.object.(*kube.PodSecurityPolicy).Spec.AllowedHostPaths)
				}
				return nil
			}},
			{name: "two edits cannot be sent", do: refuseUnsendable},
		},
	}
}

func crashesOnCreate(name string) mapper.Effect {
	return mapper.AfterSend(func(_ *kube.PodSecurityPolicySpec, s mapper.Scope) error {
		if s.State == nil && s.Planned.Get(name).Len() > 0 {
			return resource.Crashed("creates a policy that has "+name, value.Step{Key: name})
		}
		return nil
	})
}

func refuseUnsendable(w *write) error {
	const group, seLinux = "spec.run_as_group", "spec.se_linux"
	switch {
	case w.changes(group) && w.is(group).Len() == 0:
		return resource.Crashed("removes run_as_group from a policy", at(group)...)
	case w.changes(seLinux):
		return mapper.Unpatchable("sends se_linux as a list, where the server expects an object", at(seLinux))
	default:
		return nil
	}
}
