vary: [""]
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {a: b}
binaryData: {other: Yg==}
---
vary: [/data, /immutable, /binaryData, /metadata/labels]
apiVersion: v1
kind: ConfigMap
metadata: {name: frozen}
immutable: true
data: {a: b}
---
vary: [""]
apiVersion: v1
kind: Secret
metadata: {name: opaque}
data: {a: Yg==}
---
vary: [/data, /immutable]
apiVersion: v1
kind: Secret
metadata: {name: frozen}
immutable: true
data: {a: Yg==}
---
vary: [/data]
createOnly: true
apiVersion: v1
kind: Secret
metadata: {name: tls}
type: kubernetes.io/tls
data: {tls.crt: Yg==, tls.key: Yg==}
---
vary: [/data]
createOnly: true
apiVersion: v1
kind: Secret
metadata: {name: basic-auth}
type: kubernetes.io/basic-auth
data: {username: Yg==}
---
vary: [/data]
createOnly: true
apiVersion: v1
kind: Secret
metadata: {name: ssh-auth}
type: kubernetes.io/ssh-auth
data: {ssh-privatekey: Yg==}
---
vary: [/data]
createOnly: true
apiVersion: v1
kind: Secret
metadata: {name: dockerconfigjson}
type: kubernetes.io/dockerconfigjson
data: {.dockerconfigjson: e30=}
---
vary: [/data]
createOnly: true
apiVersion: v1
kind: Secret
metadata: {name: dockercfg}
type: kubernetes.io/dockercfg
data: {.dockercfg: e30=}
---
vary: [/metadata, /automountServiceAccountToken, /imagePullSecrets, /secrets/0]
apiVersion: v1
kind: ServiceAccount
metadata: {name: robot}
secrets: [{name: opaque}]
imagePullSecrets: [{name: pull}]
---
vary: [""]
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
vary: [""]
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
vary: [/aggregationRule]
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: gathering}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {nothing: here}}]}
---
vary: [""]
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: readers}
subjects: [{kind: ServiceAccount, name: robot, namespace: access}, {kind: User, name: ann}]
roleRef: {kind: ClusterRole, name: reader}
---
vary: [""]
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: readers}
subjects: [{kind: ServiceAccount, name: robot, namespace: access}, {kind: User, name: ann}]
roleRef: {kind: ClusterRole, name: reader}
---
vary: [""]
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: request-v1}
spec:
  signerName: example.com/signer
  usages: [client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlITE1ITUNBUUF3RVRFUE1BMEdBMVVFQXd3R2RHVnpkR1Z5TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowRApBUWNEUWdBRThUNCtueVNyTmluanFTRlNEZVd2M3A4aEIvZE5QTnpHUW1hekJkcVgzRDlRWXJFb0ZPTlpvdlpICmI0eWdRTEVyeGh4U3liSEhITnV6WHdOcEhyNlg3YUFBTUFvR0NDcUdTTTQ5QkFNQ0EwZ0FNRVVDSURHRWY4MjcKQ0M2UTJpUGhsWmIxYnlPdW5HNHovYitqUmlCWGYyWkZ0Sm1OQWlFQXlCaGovU3dQQjMwWTYzR1VhT1BPbnZIZAo0UENkQWwrcVRPNldMQ0dYRDhVPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
---
vary: [""]
apiVersion: certificates.k8s.io/v1beta1
kind: CertificateSigningRequest
metadata: {name: request-v1beta1}
spec:
  signerName: example.com/signer
  usages: [client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlITE1ITUNBUUF3RVRFUE1BMEdBMVVFQXd3R2RHVnpkR1Z5TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowRApBUWNEUWdBRThUNCtueVNyTmluanFTRlNEZVd2M3A4aEIvZE5QTnpHUW1hekJkcVgzRDlRWXJFb0ZPTlpvdlpICmI0eWdRTEVyeGh4U3liSEhITnV6WHdOcEhyNlg3YUFBTUFvR0NDcUdTTTQ5QkFNQ0EwZ0FNRVVDSURHRWY4MjcKQ0M2UTJpUGhsWmIxYnlPdW5HNHovYitqUmlCWGYyWkZ0Sm1OQWlFQXlCaGovU3dQQjMwWTYzR1VhT1BPbnZIZAo0UENkQWwrcVRPNldMQ0dYRDhVPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
---
vary: [""]
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata: {name: strict}
spec:
  seLinux: {rule: RunAsAny}
  runAsUser: {rule: MustRunAs, ranges: [{min: 1, max: 5}]}
  runAsGroup: {rule: MayRunAs, ranges: [{min: 1, max: 5}]}
  fsGroup: {rule: RunAsAny}
  supplementalGroups: {rule: RunAsAny}
  hostPorts: [{min: 1, max: 5}]
  allowedHostPaths: [{pathPrefix: /data}]
  requiredDropCapabilities: [other]
  volumes: [secret]
