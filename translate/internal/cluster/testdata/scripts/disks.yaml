apiVersion: apps/v1
kind: DaemonSet
metadata: {name: every-node}
spec:
  selector: {matchLabels: {app: every-node}}
  template:
    metadata: {labels: {app: every-node}}
    spec:
      containers: [{name: app, image: "nginx:1"}]
      volumes: [{name: data, gcePersistentDisk: {pdName: data}}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: read-only}
spec:
  selector: {matchLabels: {app: read-only}}
  template:
    metadata: {labels: {app: read-only}}
    spec:
      containers: [{name: app, image: "nginx:1"}]
      volumes: [{name: data, gcePersistentDisk: {pdName: data, readOnly: true}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: one}
spec:
  replicas: 1
  selector: {matchLabels: {app: one}}
  template:
    metadata: {labels: {app: one}}
    spec:
      containers: [{name: app, image: "nginx:1"}]
      volumes: [{name: data, gcePersistentDisk: {pdName: data}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: two}
spec:
  replicas: 2
  selector: {matchLabels: {app: two}}
  template:
    metadata: {labels: {app: two}}
    spec:
      containers: [{name: app, image: "nginx:1"}]
      volumes: [{name: data, gcePersistentDisk: {pdName: data}}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: set}
spec:
  replicas: 2
  selector: {matchLabels: {app: set}}
  template:
    metadata: {labels: {app: set}}
    spec:
      containers: [{name: app, image: "nginx:1"}]
      volumes: [{name: data, gcePersistentDisk: {pdName: data}}]
---
apiVersion: v1
kind: ReplicationController
metadata: {name: old}
spec:
  replicas: 2
  selector: {app: old}
  template:
    metadata: {labels: {app: old}}
    spec:
      containers: [{name: app, image: "nginx:1"}]
      volumes: [{name: data, gcePersistentDisk: {pdName: data}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: stateful}
spec:
  replicas: 2
  serviceName: db
  selector: {matchLabels: {app: stateful}}
  template:
    metadata: {labels: {app: stateful}}
    spec:
      containers: [{name: app, image: "nginx:1"}]
      volumes: [{name: data, gcePersistentDisk: {pdName: data}}]
---
apiVersion: v1
kind: Pod
metadata: {name: initiator}
spec:
  automountServiceAccountToken: false
  containers: [{name: app, image: "nginx:1"}]
  volumes: [{name: long-name, iscsi: {targetPortal: "a-portal-with-a-rather-long-name.storage.example.com:3260", iqn: "iqn.2001-04.com.example:disk", initiatorName: "iqn.2001-04.com.example:node", lun: 0}}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: long-name}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  iscsi: {targetPortal: "a-portal-with-a-rather-long-name.storage.example.com:3260", iqn: "iqn.2001-04.com.example:disk", initiatorName: "iqn.2001-04.com.example:node", lun: 0}
