package validation

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
)

func unixID(at cursor, id *int64) { inRange(at, id, 0, math.MaxInt32) }

func ownsUsers(spec *corev1.PodSpec) bool { return spec.HostUsers != nil && !*spec.HostUsers }

func podSecurity(specAt cursor, spec *corev1.PodSpec) {
	at := specAt.to("securityContext")
	if spec.HostPID && deref(spec.ShareProcessNamespace) {
		at.to("shareProcessNamespace").invalid(true, "ShareProcessNamespace and HostPID cannot both be enabled")
	}
	if ownsUsers(spec) {
		const detail = "when `hostUsers` is false"
		specAt.to("hostNetwork").forbiddenIf(spec.HostNetwork, detail)
		specAt.to("HostPID").forbiddenIf(spec.HostPID, detail)
		specAt.to("HostIPC").forbiddenIf(spec.HostIPC, detail)
	}
	sc := spec.SecurityContext
	if sc == nil {
		return
	}
	unixID(at.to("fsGroup"), sc.FSGroup)
	unixID(at.to("runAsUser"), sc.RunAsUser)
	unixID(at.to("runAsGroup"), sc.RunAsGroup)
	for i := range sc.SupplementalGroups {
		unixID(at.to("supplementalGroups").item(i), &sc.SupplementalGroups[i])
	}
	sysctls(at.to("sysctls"), spec)
	ifSetOneOf(at.to("fsGroupChangePolicy"), sc.FSGroupChangePolicy, corev1.FSGroupChangeAlways, corev1.FSGroupChangeOnRootMismatch)
	ifSetOneOf(at.to("supplementalGroupsPolicy"), sc.SupplementalGroupsPolicy, corev1.SupplementalGroupsPolicyMerge, corev1.SupplementalGroupsPolicyStrict)
	ifSetOneOf(at.to("seLinuxChangePolicy"), sc.SELinuxChangePolicy, corev1.SELinuxChangePolicyRecursive)
	seccompProfile(at.to("seccompProfile"), sc.SeccompProfile)
	appArmorProfile(at.to("appArmorProfile"), sc.AppArmorProfile)
	windowsOptions(at.to("windowsOptions"), sc.WindowsOptions)
	if hostProcess := deref(sc.WindowsOptions).HostProcess; !at.has(hostProcesses) {
		at.to("windowsOptions.hostProcess").forbiddenIf(hostProcess != nil, "not allowed when feature gate 'WindowsHostProcessContainers' is not enabled")
	} else if deref(hostProcess) && !spec.HostNetwork {
		specAt.to("hostNetwork").invalid(false, "hostNetwork must be true if pod contains any hostProcess containers")
	}
}

const sysctlPattern = `^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$`

var sysctlName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(sysctlPattern) })

func sysctls(at cursor, spec *corev1.PodSpec) {
	names := seen[string]{}
	for i, sysctl := range spec.SecurityContext.Sysctls {
		at, name := at.item(i).to("name"), sysctl.Name
		switch {
		case !at.required(name):
		case len(name) > 253 || !sysctlName().MatchString(name) || strings.Contains(name, "/") && !at.has(slashesInSysctls):
			at.invalid(name, "must have at most 253 characters and match regex "+sysctlPattern)
		case names.again(name):
			at.duplicate(name)
		}
		if !at.has(hostNamespaceSysctls) {
			continue
		}
		dotted := strings.ReplaceAll(name, "/", ".")
		if spec.HostNetwork && strings.HasPrefix(dotted, "net.") {
			at.invalid(name, "may not be specified when 'hostNetwork' is true")
		}
		if spec.HostIPC && isIPCSysctl(dotted) {
			at.invalid(name, "may not be specified when 'hostIPC' is true")
		}
	}
}

func isIPCSysctl(name string) bool {
	setting, kernel := strings.CutPrefix(name, "kernel.")
	return strings.HasPrefix(name, "fs.mqueue.") ||
		kernel && slices.Contains([]string{"sem", "shm", "shmall", "shmmax", "shmmni", "shm_rmid_forced", "msg", "msgmax", "msgmnb", "msgmni"}, setting)
}

func (s *podScope) containerSecurity(at cursor, sc *corev1.SecurityContext) {
	if sc == nil {
		return
	}
	unixID(at.to("runAsUser"), sc.RunAsUser)
	unixID(at.to("runAsGroup"), sc.RunAsGroup)
	ifSetOneOf(at.to("procMount"), sc.ProcMount, corev1.DefaultProcMount, corev1.UnmaskedProcMount)
	if deref(sc.ProcMount) == corev1.UnmaskedProcMount && !ownsUsers(s.spec) && at.has(unmaskedNeedsUserNS) {
		at.to("procMount").invalid(*sc.ProcMount, "`hostUsers` must be false to use `Unmasked`")
	}
	if sc.AllowPrivilegeEscalation != nil && !*sc.AllowPrivilegeEscalation {
		if deref(sc.Privileged) {
			at.invalid(omitted, "cannot set `allowPrivilegeEscalation` to false and `privileged` to true")
		}
		if slices.Contains(deref(sc.Capabilities).Add, "CAP_SYS_ADMIN") {
			at.invalid(omitted, "cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN")
		}
	}
	seccompProfile(at.to("seccompProfile"), sc.SeccompProfile)
	appArmorProfile(at.to("appArmorProfile"), sc.AppArmorProfile)
	windowsOptions(at.to("windowsOptions"), sc.WindowsOptions)
}

func windowsOptions(at cursor, options *corev1.WindowsSecurityContextOptions) {
	if options == nil {
		return
	}
	at.to("gmsaCredentialSpecName").ifSetAs(options.GMSACredentialSpecName, dnsSubdomain)
	if spec := options.GMSACredentialSpec; spec != nil && *spec == "" {
		at.to("gmsaCredentialSpec").invalid("", "gmsaCredentialSpec cannot be an empty string")
	}
	if name := options.RunAsUserName; name != nil && *name == "" {
		at.to("runAsUserName").invalid("", "runAsUserName cannot be an empty string")
	} else if strings.Count(deref(name), `\`) > 1 {
		at.to("runAsUserName").invalid(*name, "runAsUserName cannot contain more than one backslash")
	}
}

// podOS refuses the settings that belong to the other operating system.
func podOS(at cursor, spec *corev1.PodSpec) {
	system := spec.OS.Name
	if system == "" {
		at.to("os.name").missing("")
	} else {
		oneOf(at.to("os"), system, corev1.Linux, corev1.Windows)
	}
	linuxOnly := func(at cursor, set map[string]bool) {
		for _, name := range sortedKeys(set) {
			at.to(name).forbiddenIf(set[name] && system == corev1.Windows, "cannot be set for a windows pod")
		}
	}
	windowsOnly := func(at cursor, options *corev1.WindowsSecurityContextOptions) {
		at.to("windowsOptions").forbiddenIf(options != nil && system == corev1.Linux, "windows options cannot be set for a linux pod")
	}
	linuxOnly(at, map[string]bool{
		"hostUsers": spec.HostUsers != nil, "hostPID": spec.HostPID, "hostIPC": spec.HostIPC, "shareProcessNamespace": spec.ShareProcessNamespace != nil,
	})
	if sc := spec.SecurityContext; sc != nil {
		windowsOnly(at.to("securityContext"), sc.WindowsOptions)
		linuxOnly(at.to("securityContext"), map[string]bool{
			"appArmorProfile": sc.AppArmorProfile != nil, "seLinuxOptions": sc.SELinuxOptions != nil, "seccompProfile": sc.SeccompProfile != nil,
			"fsGroup": sc.FSGroup != nil, "fsGroupChangePolicy": sc.FSGroupChangePolicy != nil, "sysctls": len(sc.Sysctls) > 0,
			"runAsUser": sc.RunAsUser != nil, "runAsGroup": sc.RunAsGroup != nil, "supplementalGroups": len(sc.SupplementalGroups) > 0,
			"supplementalGroupsPolicy": sc.SupplementalGroupsPolicy != nil, "seLinuxChangePolicy": sc.SELinuxChangePolicy != nil,
		})
	}
	eachContainer(at, spec, func(at cursor, c *corev1.Container) {
		sc := deref(c.SecurityContext)
		windowsOnly(at.to("securityContext"), sc.WindowsOptions)
		linuxOnly(at.to("securityContext"), map[string]bool{
			"appArmorProfile": sc.AppArmorProfile != nil, "seLinuxOptions": sc.SELinuxOptions != nil, "seccompProfile": sc.SeccompProfile != nil,
			"capabilities": sc.Capabilities != nil, "readOnlyRootFilesystem": sc.ReadOnlyRootFilesystem != nil, "privileged": sc.Privileged != nil,
			"allowPrivilegeEscalation": sc.AllowPrivilegeEscalation != nil, "procMount": sc.ProcMount != nil,
			"runAsUser": sc.RunAsUser != nil, "runAsGroup": sc.RunAsGroup != nil,
		})
	})
}

func eachContainer(specAt cursor, spec *corev1.PodSpec, visit func(cursor, *corev1.Container)) {
	for i := range spec.InitContainers {
		visit(specAt.to("initContainers").item(i), &spec.InitContainers[i])
	}
	for i := range spec.Containers {
		visit(specAt.to("containers").item(i), &spec.Containers[i])
	}
}

const localProfile = "localhost/"

// profile checks what seccomp and AppArmor profiles share, and reports whether there is a local one.
func profile(at cursor, family, kind string, local *string) bool {
	if kind == "" {
		at.to("type").missing(fmt.Sprintf("type is required when %s is set", map[string]string{"seccomp": "seccompProfile", "AppArmor": "appArmorProfile"}[family]))
	} else {
		oneOf(at.to("type"), kind, "Localhost", "RuntimeDefault", "Unconfined")
	}
	if kind == "Localhost" {
		at.to("localhostProfile").missingIf(local == nil, "must be set when "+family+" type is Localhost")
		return local != nil
	}
	if local != nil && (family == "seccomp" || kind == "RuntimeDefault" || kind == "Unconfined") {
		at.to("localhostProfile").invalid(*local, "can only be set when "+family+" type is Localhost")
	}
	return false
}

func seccompProfile(at cursor, p *corev1.SeccompProfile) {
	if p != nil && profile(at, "seccomp", string(p.Type), p.LocalhostProfile) {
		at.to("localhostProfile").is(*p.LocalhostProfile, descendingPath)
	}
}

func appArmorProfile(at cursor, p *corev1.AppArmorProfile) {
	if p != nil && profile(at, "AppArmor", string(p.Type), p.LocalhostProfile) {
		at, name := at.to("localhostProfile"), *p.LocalhostProfile
		at.missingIf(name == "", "must be set when AppArmor type is Localhost")
		at.invalid(name, faultIf(name != strings.TrimSpace(name), "must not be padded with whitespace")...)
	}
}

func seccompAnnotation(at cursor, text string) {
	if file, local := strings.CutPrefix(text, localProfile); local {
		at.is(file, descendingPath)
	} else if text != "runtime/default" && text != "docker/default" && text != "unconfined" {
		at.invalid(text, "must be a valid seccomp profile")
	}
}

func appArmorAnnotation(at, specAt cursor, spec *corev1.PodSpec, key, text string) {
	name, found := strings.TrimPrefix(key, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix), false
	eachContainer(specAt, spec, func(_ cursor, c *corev1.Container) { found = found || c.Name == name })
	if !found {
		at.invalid(name, "container not found")
	}
	if text != "" && text != "runtime/default" && text != "unconfined" && !strings.HasPrefix(text, localProfile) {
		at.invalid(text, fmt.Sprintf("invalid AppArmor profile name: %q", text))
	}
}
