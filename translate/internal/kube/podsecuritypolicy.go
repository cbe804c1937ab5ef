package kube

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// PodSecurityPolicy is the policy/v1beta1 kind that servers had until 1.25, and
// that has left k8s.io/api.
type PodSecurityPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec PodSecurityPolicySpec `json:"spec"`
}

// PodSecurityPolicySpec is what a [PodSecurityPolicy] allows.
type PodSecurityPolicySpec struct {
	AllowPrivilegeEscalation        *bool             `json:"allowPrivilegeEscalation,omitempty"`
	AllowedCapabilities             []string          `json:"allowedCapabilities,omitempty"`
	AllowedFlexVolumes              []AllowedDriver   `json:"allowedFlexVolumes,omitempty"`
	AllowedHostPaths                []AllowedHostPath `json:"allowedHostPaths,omitempty"`
	AllowedProcMountTypes           []string          `json:"allowedProcMountTypes,omitempty"`
	AllowedUnsafeSysctls            []string          `json:"allowedUnsafeSysctls,omitempty"`
	DefaultAddCapabilities          []string          `json:"defaultAddCapabilities,omitempty"`
	DefaultAllowPrivilegeEscalation *bool             `json:"defaultAllowPrivilegeEscalation,omitempty"`
	ForbiddenSysctls                []string          `json:"forbiddenSysctls,omitempty"`
	FSGroup                         IDStrategy        `json:"fsGroup"`
	HostIPC                         bool              `json:"hostIPC,omitempty"`
	HostNetwork                     bool              `json:"hostNetwork,omitempty"`
	HostPID                         bool              `json:"hostPID,omitempty"`
	HostPorts                       []NumberRange     `json:"hostPorts,omitempty"`
	Privileged                      bool              `json:"privileged,omitempty"`
	ReadOnlyRootFilesystem          bool              `json:"readOnlyRootFilesystem,omitempty"`
	RequiredDropCapabilities        []string          `json:"requiredDropCapabilities,omitempty"`
	RunAsGroup                      *IDStrategy       `json:"runAsGroup,omitempty"`
	RunAsUser                       IDStrategy        `json:"runAsUser"`
	SELinux                         SELinuxStrategy   `json:"seLinux"`
	SupplementalGroups              IDStrategy        `json:"supplementalGroups"`
	Volumes                         []string          `json:"volumes,omitempty"`
}

// AllowedDriver names a flex volume driver that pods may use.
type AllowedDriver struct {
	Driver string `json:"driver"`
}

// AllowedHostPath is a part of the node's disk that pods may mount.
type AllowedHostPath struct {
	PathPrefix string `json:"pathPrefix,omitempty"`
	ReadOnly   bool   `json:"readOnly,omitempty"`
}

// NumberRange is a closed interval of ports or IDs.
type NumberRange struct {
	Min int64 `json:"min"`
	Max int64 `json:"max"`
}

// IDStrategy limits the user or group IDs of pods.
type IDStrategy struct {
	Rule   string        `json:"rule,omitempty"`
	Ranges []NumberRange `json:"ranges,omitempty"`
}

// SELinuxStrategy limits the SELinux labels of pods.
type SELinuxStrategy struct {
	Rule           string                 `json:"rule"`
	SELinuxOptions *corev1.SELinuxOptions `json:"seLinuxOptions,omitempty"`
}

// DeepCopyObject implements runtime.Object.
func (p *PodSecurityPolicy) DeepCopyObject() runtime.Object {
	c := *p
	p.DeepCopyInto(&c.ObjectMeta)
	spec := &c.Spec
	spec.AllowPrivilegeEscalation = clonePointer(spec.AllowPrivilegeEscalation)
	spec.DefaultAllowPrivilegeEscalation = clonePointer(spec.DefaultAllowPrivilegeEscalation)
	spec.RunAsGroup = clonePointer(spec.RunAsGroup)
	spec.SELinux.SELinuxOptions = clonePointer(spec.SELinux.SELinuxOptions)
	spec.AllowedFlexVolumes = slices.Clone(spec.AllowedFlexVolumes)
	spec.AllowedHostPaths = slices.Clone(spec.AllowedHostPaths)
	spec.HostPorts = slices.Clone(spec.HostPorts)
	for _, list := range []*[]string{
		&spec.AllowedCapabilities, &spec.AllowedProcMountTypes, &spec.AllowedUnsafeSysctls,
		&spec.DefaultAddCapabilities, &spec.ForbiddenSysctls, &spec.RequiredDropCapabilities, &spec.Volumes,
	} {
		*list = slices.Clone(*list)
	}
	for _, strategy := range []*IDStrategy{&spec.FSGroup, spec.RunAsGroup, &spec.RunAsUser, &spec.SupplementalGroups} {
		if strategy != nil {
			strategy.Ranges = slices.Clone(strategy.Ranges)
		}
	}
	return &c
}

func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
