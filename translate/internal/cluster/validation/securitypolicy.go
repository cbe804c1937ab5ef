package validation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/kube"
)

func securityPolicy(root cursor, policy, _ *kube.PodSecurityPolicy) {
	at, spec := root.to("spec"), &policy.Spec
	idStrategy(at.to("runAsUser"), &spec.RunAsUser, "MustRunAs", "MustRunAsNonRoot", "RunAsAny")
	if group := spec.RunAsGroup; group != nil {
		at := at.to("runAsGroup")
		if group.Rule == "RunAsAny" {
			at.to("ranges").invalid(omitted, faultIf(len(group.Ranges) > 0, "Ranges must be empty")...)
		} else if oneOf(at.to("rule"), group.Rule, "MayRunAs", "MustRunAs", "RunAsAny") {
			at.to("ranges").invalid(omitted, faultIf(len(group.Ranges) == 0, "must provide at least one range")...)
			idRanges(at, group.Ranges)
		}
	}
	oneOf(at.to("seLinux.rule"), spec.SELinux.Rule, "MustRunAs", "RunAsAny")
	idStrategy(at.to("supplementalGroups"), &spec.SupplementalGroups, "MayRunAs", "MustRunAs", "RunAsAny")
	idStrategy(at.to("fsGroup"), &spec.FSGroup, "MayRunAs", "MustRunAs", "RunAsAny")
	for _, volume := range spec.Volumes {
		oneOf(at.to("volumes"), volume, "*", "awsElasticBlockStore", "azureDisk", "azureFile", "cephFS", "cinder", "configMap", "csi",
			"downwardAPI", "emptyDir", "ephemeral", "fc", "flexVolume", "flocker", "gcePersistentDisk", "gitRepo", "glusterfs", "hostPath", "iscsi", "nfs",
			"persistentVolumeClaim", "photonPersistentDisk", "portworxVolume", "projected", "quobyte", "rbd", "scaleIO", "secret", "storageos", "vsphereVolume")
	}
	policyCapabilities(root, spec)
	if deref(spec.DefaultAllowPrivilegeEscalation) && !deref(spec.AllowPrivilegeEscalation) {
		at.to("defaultAllowPrivilegeEscalation").invalid(true, "Cannot set DefaultAllowPrivilegeEscalation to true without also setting AllowPrivilegeEscalation to true")
	}
	for i, mount := range spec.AllowedProcMountTypes {
		oneOf(at.to("allowedProcMountTypes").item(i), mount, "Default", "Unmasked")
	}
	for i, allowed := range spec.AllowedHostPaths {
		at.to("allowedHostPaths").item(i).requiredAs(allowed.PathPrefix, noBacksteps)
	}
	for i, allowed := range spec.AllowedFlexVolumes {
		at.to("allowedFlexVolumes.allowedFlexVolumes").item(i).to("driver").missingIf(allowed.Driver == "", "must specify a driver")
	}
	sysctlPatterns(at.to("allowedUnsafeSysctls"), spec.AllowedUnsafeSysctls)
	sysctlPatterns(at.to("forbiddenSysctls"), spec.ForbiddenSysctls)
	for i, allowed := range spec.AllowedUnsafeSysctls {
		for _, forbidden := range spec.ForbiddenSysctls {
			overlaps := func(pattern, name string) bool {
				prefix, wild := strings.CutSuffix(pattern, "*")
				return pattern == name || wild && strings.HasPrefix(name, prefix)
			}
			if overlaps(allowed, forbidden) || overlaps(forbidden, allowed) {
				at.to("allowedUnsafeSysctls").item(i).invalid(allowed, "sysctl overlaps with "+forbidden)
			}
		}
	}
}

func idStrategy(at cursor, strategy *kube.IDStrategy, rules ...string) {
	oneOf(at.to("rule"), strategy.Rule, rules...)
	idRanges(at, strategy.Ranges)
}

func idRanges(at cursor, ranges []kube.NumberRange) {
	for i, r := range ranges {
		at := at.to("ranges").item(i)
		atLeast(at.to("min"), &r.Min, 0, "min cannot be negative")
		atLeast(at.to("max"), &r.Max, 0, "max cannot be negative")
		at.to("min").invalid(r.Min, faultIf(r.Min > r.Max, "min cannot be greater than max")...)
	}
}

// policyCapabilities reports outside the spec, as the server does.
func policyCapabilities(root cursor, spec *kube.PodSecurityPolicySpec) {
	if len(spec.RequiredDropCapabilities) > 0 && slices.Contains(spec.AllowedCapabilities, "*") {
		root.to("requiredDropCapabilities").invalid(spec.RequiredDropCapabilities, "must be empty when all capabilities are allowed by a wildcard")
	}
	notDropped := func(name string, capabilities []string) {
		for _, capability := range capabilities {
			if slices.Contains(spec.RequiredDropCapabilities, capability) {
				root.to(name).invalid(capability, fmt.Sprintf("capability is listed in %s and requiredDropCapabilities", name))
			}
		}
	}
	notDropped("defaultAddCapabilities", spec.DefaultAddCapabilities)
	notDropped("allowedCapabilities", spec.AllowedCapabilities)
}

func sysctlPatterns(at cursor, patterns []string) {
	for i, pattern := range patterns {
		name := pattern
		if stem, wild := strings.CutSuffix(pattern, "*"); wild {
			name = stem + "a"
		}
		at.item(i).invalid(pattern, faultIf(!sysctlName().MatchString(name), "must be the name of a sysctl, which may end in *")...)
		at.item(i).invalid(pattern, faultIf(pattern == "*" && len(patterns) > 1, "if '*' is present, must not specify other sysctls")...)
	}
}
