vary: [/metadata, /spec]
apiVersion: v1
kind: PersistentVolume
metadata: {name: plain}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  hostPath: {path: /data}
---
vary: [/spec/local, /spec/nodeAffinity]
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  local: {path: /data}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}
---
vary: [/spec/csi]
apiVersion: v1
kind: PersistentVolume
metadata: {name: csi}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  csi: {driver: d.example.com, volumeHandle: h, nodeStageSecretRef: {name: s, namespace: ns}, nodePublishSecretRef: {name: s, namespace: ns}, controllerExpandSecretRef: {name: s, namespace: ns}}
---
vary: [/spec/gcePersistentDisk]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: gcepersistentdisk}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  gcePersistentDisk: {pdName: d}
---
vary: [/spec/awsElasticBlockStore]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: awselasticblockstore}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  awsElasticBlockStore: {volumeID: v}
---
vary: [/spec/nfs]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: nfs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  nfs: {server: s, path: /x}
---
vary: [/spec/iscsi]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: iscsi}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  iscsi: {targetPortal: "p:3260", iqn: "iqn.2020-01.com.example:disk", lun: 0}
---
vary: [/spec/glusterfs]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: glusterfs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  glusterfs: {endpoints: e, path: p}
---
vary: [/spec/flocker]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: flocker}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  flocker: {datasetName: d}
---
vary: [/spec/rbd]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: rbd}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  rbd: {monitors: [m], image: i, secretRef: {name: s}}
---
vary: [/spec/cinder]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: cinder}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  cinder: {volumeID: v, secretRef: {name: s, namespace: ns}}
---
vary: [/spec/cephfs]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: cephfs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  cephfs: {monitors: [m], secretRef: {name: s}}
---
vary: [/spec/quobyte]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: quobyte}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  quobyte: {registry: "r:1", volume: v}
---
vary: [/spec/fc]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: fc}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  fc: {targetWWNs: [w], lun: 1}
---
vary: [/spec/flexVolume]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: flexvolume}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  flexVolume: {driver: d}
---
vary: [/spec/azureFile]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: azurefile}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  azureFile: {secretName: s, shareName: h}
---
vary: [/spec/vsphereVolume]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: vspherevolume}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  vsphereVolume: {volumePath: p}
---
vary: [/spec/photonPersistentDisk]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: photonpersistentdisk}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  photonPersistentDisk: {pdID: p}
---
vary: [/spec/portworxVolume]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: portworxvolume}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  portworxVolume: {volumeID: v}
---
vary: [/spec/azureDisk]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: azuredisk}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  azureDisk: {diskName: d, diskURI: "https://blob.example/d.vhd"}
---
vary: [/spec/storageos]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: storageos}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  storageos: {volumeName: v}
---
vary: [/spec/scaleIO]
createOnly: true
apiVersion: v1
kind: PersistentVolume
metadata: {name: scaleio}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  scaleIO: {gateway: g, system: s, volumeName: v, secretRef: {name: s}}
---
vary: [""]
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example.com
allowVolumeExpansion: true
parameters: {type: ssd}
allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]
---
vary: [""]
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: plain}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
vary: [/spec/resources, /spec/storageClassName, /spec/selector]
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: classed}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: fast, selector: {matchLabels: {a: b}}}
---
vary: [/spec/dataSource, /spec/dataSourceRef]
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cloned}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: PersistentVolumeClaim, name: plain}}
---
vary: [/spec/dataSourceRef]
createOnly: true
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: populated}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {apiGroup: example.com, kind: Seed, name: a}}
---
vary: [""]
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: d.example.com}
spec: {tokenRequests: [{audience: a}]}
---
vary: [/spec]
apiVersion: storage.k8s.io/v1beta1
kind: CSIDriver
metadata: {name: beta.example.com}
spec: {}
