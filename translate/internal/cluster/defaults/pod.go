package defaults

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate/internal/cluster/api"
	"github.com/tfkube/tfkube/translate/internal/version"
)

var (
	hostPortsInTemplates = version.Before("1.28")
	procMountDisabled    = version.Before("1.33")
)

// Pod sets the defaults that a pod has and the template that it was made from has not.
func Pod(pod *corev1.Pod) {
	spec := &pod.Spec
	point(&spec.EnableServiceLinks, true)
	hostPorts(spec)
	for c := range api.Containers(spec) {
		merge(&c.Resources.Requests, c.Resources.Limits)
	}
	if own := spec.Resources; own != nil && len(own.Limits) > 0 {
		needed := api.Total(spec, api.Requests)
		for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
			if amount, ok := needed[name]; ok {
				merge(&own.Requests, corev1.ResourceList{name: amount})
			}
		}
		merge(&own.Requests, own.Limits)
	}
}

func podSpec(spec *corev1.PodSpec, v version.Version) {
	fill(&spec.DNSPolicy, corev1.DNSClusterFirst)
	fill(&spec.RestartPolicy, corev1.RestartPolicyAlways)
	fill(&spec.SchedulerName, corev1.DefaultSchedulerName)
	point(&spec.SecurityContext, corev1.PodSecurityContext{})
	point(&spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	fill(&spec.ServiceAccountName, spec.DeprecatedServiceAccount)
	spec.DeprecatedServiceAccount = spec.ServiceAccountName
	roundUp(spec.Overhead)
	if spec.Resources != nil {
		roundUp(spec.Resources.Limits, spec.Resources.Requests)
	}
	if hostPortsInTemplates.Has(v) {
		hostPorts(spec)
	}
	for c := range api.Containers(spec) {
		container(c, v)
	}
	for i := range spec.Volumes {
		volume(&spec.Volumes[i].VolumeSource)
	}
}

func hostPorts(spec *corev1.PodSpec) {
	if !spec.HostNetwork {
		return
	}
	for c := range api.Containers(spec) {
		for i := range c.Ports {
			fill(&c.Ports[i].HostPort, c.Ports[i].ContainerPort)
		}
	}
}

func container(c *corev1.Container, v version.Version) {
	if c.ImagePullPolicy == "" {
		c.ImagePullPolicy = pullPolicy(c.Image)
	}
	fill(&c.TerminationMessagePath, corev1.TerminationMessagePathDefault)
	fill(&c.TerminationMessagePolicy, corev1.TerminationMessageReadFile)
	roundUp(c.Resources.Limits, c.Resources.Requests)
	for i := range c.Ports {
		fill(&c.Ports[i].Protocol, corev1.ProtocolTCP)
	}
	for _, variable := range c.Env {
		if variable.ValueFrom != nil {
			fieldRef(variable.ValueFrom.FieldRef)
		}
	}
	probe(c.LivenessProbe)
	probe(c.ReadinessProbe)
	probe(c.StartupProbe)
	if c.Lifecycle != nil {
		for _, hook := range []*corev1.LifecycleHandler{c.Lifecycle.PostStart, c.Lifecycle.PreStop} {
			if hook != nil {
				httpGet(hook.HTTPGet)
			}
		}
	}
	if s := c.SecurityContext; s != nil && s.ProcMount != nil && procMountDisabled.Has(v) {
		*s.ProcMount = corev1.DefaultProcMount
	}
}

// pullPolicy is Always for the tag "latest", which a reference with no tag and no digest implies.
// A malformed reference has no tag at all.
func pullPolicy(image string) corev1.PullPolicy {
	name, _, pinned := strings.Cut(image, "@")
	latest := !pinned
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, '/') {
		name, latest = name[:colon], name[colon+1:] == "latest"
	}
	if latest && isRepository(name) {
		return corev1.PullAlways
	}
	return corev1.PullIfNotPresent
}

func isRepository(name string) bool {
	if host, path, ok := strings.Cut(name, "/"); ok && (strings.ContainsAny(host, ".:") || host == "localhost") {
		if strings.Trim(strings.ToLower(host), lettersAndDigits+".-:[]") != "" {
			return false
		}
		name = path
	}
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || strings.Trim(part, "._-") != part || strings.Trim(part, lettersAndDigits+"._-") != "" {
			return false
		}
	}
	return true
}

const lettersAndDigits = "abcdefghijklmnopqrstuvwxyz0123456789"

func probe(p *corev1.Probe) {
	if p == nil {
		return
	}
	fill(&p.TimeoutSeconds, 1)
	fill(&p.PeriodSeconds, 10)
	fill(&p.SuccessThreshold, 1)
	fill(&p.FailureThreshold, 3)
	httpGet(p.HTTPGet)
	if p.GRPC != nil {
		point(&p.GRPC.Service, "")
	}
}

func httpGet(action *corev1.HTTPGetAction) {
	if action != nil {
		fill(&action.Path, "/")
		fill(&action.Scheme, corev1.URISchemeHTTP)
	}
}

func fieldRef(ref *corev1.ObjectFieldSelector) {
	if ref != nil {
		fill(&ref.APIVersion, "v1")
	}
}
