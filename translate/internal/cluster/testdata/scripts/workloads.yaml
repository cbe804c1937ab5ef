vary: [/metadata, /spec/, /spec/selector, /spec/strategy, /spec/template/spec/, /spec/template/spec/containers/0/, /spec/template/metadata, /spec/template/spec/restartPolicy, /spec/template/spec/activeDeadlineSeconds, /spec/template/spec/containers/0/image, /spec/template/spec/serviceAccountName, /spec/template/spec/volumes, /spec/template/spec/nodeSelector]
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
vary: [/spec/selector, /spec/strategy, /spec/template/spec/containers/0/ports]
apiVersion: apps/v1
kind: Deployment
metadata: {name: host}
spec:
  replicas: 0
  strategy: {type: Recreate}
  selector: {matchExpressions: [{key: app, operator: Exists}]}
  template:
    metadata: {labels: {app: host}}
    spec:
      hostNetwork: true
      containers: [{name: app, image: nginx, ports: [{containerPort: 80}], resources: {limits: {cpu: "1"}}}]
      volumes: [{name: t, projected: {sources: [{serviceAccountToken: {path: t}}]}}]
---
vary: [/metadata, /spec/, /spec/selector, /spec/updateStrategy, /spec/template/metadata, /spec/template/spec/restartPolicy, /spec/template/spec/activeDeadlineSeconds, /spec/template/spec/containers/0/image, /spec/template/spec/serviceAccountName, /spec/template/spec/volumes, /spec/template/spec/nodeSelector]
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  updateStrategy: {rollingUpdate: {}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
vary: [/spec/updateStrategy]
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: surging}
spec:
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
vary: [/metadata, /spec/, /spec/selector, /spec/updateStrategy, /spec/ordinals, /spec/persistentVolumeClaimRetentionPolicy, /spec/volumeClaimTemplates, /spec/template/spec/, /spec/template/spec/containers/0/, /spec/template/metadata, /spec/template/spec/restartPolicy, /spec/template/spec/activeDeadlineSeconds, /spec/template/spec/containers/0/image, /spec/template/spec/serviceAccountName, /spec/template/spec/volumes, /spec/template/spec/nodeSelector]
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  updateStrategy: {type: RollingUpdate, rollingUpdate: {}}
  ordinals: {}
  persistentVolumeClaimRetentionPolicy: {}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
vary: [/spec/updateStrategy]
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: bare}
spec:
  replicas: 0
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
vary: [/metadata, /spec/, /spec/template/metadata, /spec/template/spec/restartPolicy, /spec/template/spec/activeDeadlineSeconds, /spec/template/spec/containers/0/image, /spec/template/spec/serviceAccountName, /spec/template/spec/volumes, /spec/template/spec/nodeSelector]
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: set}
spec:
  replicas: 0
  selector: {matchLabels: {app: set}}
  template:
    metadata: {labels: {app: set}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
vary: [/metadata, /spec/, /spec/selector, /spec/template/metadata, /spec/template/spec/restartPolicy, /spec/template/spec/activeDeadlineSeconds, /spec/template/spec/containers/0/image, /spec/template/spec/serviceAccountName, /spec/template/spec/volumes, /spec/template/spec/nodeSelector]
apiVersion: v1
kind: ReplicationController
metadata: {name: old}
spec:
  selector: {app: web}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1"}]}
---
vary: [/metadata, /template/metadata, /template/spec/hostname]
apiVersion: v1
kind: PodTemplate
metadata: {name: shape}
template:
  metadata: {labels: {app: web}}
  spec: {containers: [{name: app, image: "nginx:1"}]}
---
vary: [/metadata, /spec/, /spec/template/metadata, /spec/template/spec/restartPolicy, /spec/template/spec/activeDeadlineSeconds, /spec/template/spec/containers/0/image, /spec/template/spec/serviceAccountName, /spec/template/spec/volumes, /spec/template/spec/nodeSelector]
apiVersion: batch/v1
kind: Job
metadata: {name: once}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
vary: [/spec/completions, /spec/template/spec/nodeSelector, /spec/template/metadata/labels, /spec/template/spec/containers/0/image]
apiVersion: batch/v1
kind: Job
metadata: {name: waiting}
spec:
  suspend: true
  parallelism: 0
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
vary: [/spec/selector, /spec/manualSelector, /spec/template/metadata/labels]
apiVersion: batch/v1
kind: Job
metadata: {name: manual}
spec:
  manualSelector: true
  selector: {matchLabels: {app: manual}}
  template:
    metadata: {labels: {app: manual}}
    spec: {restartPolicy: OnFailure, containers: [{name: app, image: "nginx:1"}]}
---
vary: [/metadata/name, /spec/, /spec/podFailurePolicy, /spec/successPolicy, /spec/template/spec/restartPolicy]
apiVersion: batch/v1
kind: Job
metadata: {name: indexed}
spec:
  completionMode: Indexed
  completions: 1
  backoffLimitPerIndex: 1
  successPolicy: {rules: [{succeededCount: 1, succeededIndexes: "0"}]}
  podFailurePolicy:
    rules:
      - {action: FailJob, onExitCodes: {operator: In, values: [1, 3]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
vary: [/metadata, /spec/, /spec/jobTemplate/metadata, /spec/jobTemplate/spec/, /spec/jobTemplate/spec/template/spec/restartPolicy]
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly-v1}
spec:
  schedule: "0 3 29 2 *"
  jobTemplate:
    metadata: {labels: {a: b}}
    spec:
      template:
        metadata: {labels: {app: web}}
        spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
vary: [/metadata, /spec/, /spec/jobTemplate/metadata, /spec/jobTemplate/spec/, /spec/jobTemplate/spec/template/spec/restartPolicy]
apiVersion: batch/v1beta1
kind: CronJob
metadata: {name: nightly-v1beta1}
spec:
  schedule: "0 3 29 2 *"
  jobTemplate:
    metadata: {labels: {a: b}}
    spec:
      template:
        metadata: {labels: {app: web}}
        spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: zoned}
spec:
  schedule: "CRON_TZ=UTC 0 3 29 2 *"
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: web}}
        spec: {restartPolicy: Never, containers: [{name: app, image: "nginx:1"}]}
