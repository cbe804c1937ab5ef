vary: [/spec/volumes/0/, /spec/volumes/2, /spec/containers/0/volumeMounts, /spec/containers/0/volumeDevices]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: mounts}
spec:
  automountServiceAccountToken: false
  volumes: [{name: data, emptyDir: {}}, {name: disk, persistentVolumeClaim: {claimName: c}}]
  containers:
    - name: app
      image: nginx:1
      volumeMounts: [{name: data, mountPath: /data}]
      volumeDevices: [{name: disk, devicePath: /dev/x}]
---
vary: [/spec/volumes/0/emptyDir]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: empty}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      emptyDir: {}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/gitRepo]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: git}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      gitRepo: {repository: r}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/secret]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: secret}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      secret: {secretName: s, items: [{key: k, path: p}]}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/configMap]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: config}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      configMap: {name: c, items: [{key: k, path: p}]}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/downwardAPI]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: downward}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      downwardAPI:
        items:
          - {path: a, fieldRef: {fieldPath: metadata.labels}}
          - {path: b, resourceFieldRef: {containerName: app, resource: limits.memory}}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/projected]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: projected}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      projected:
        sources:
          - secret: {name: s, items: [{key: k, path: other}]}
          - configMap: {name: c, items: [{key: k, path: b}]}
          - downwardAPI: {items: [{path: c, fieldRef: {fieldPath: metadata.name}}]}
          - serviceAccountToken: {path: t}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/csi]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: csi}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      csi: {driver: d.example.com, nodePublishSecretRef: {name: s}}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/ephemeral]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: ephemeral}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      ephemeral:
        volumeClaimTemplate:
          metadata: {labels: {a: b}}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/hostPath]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: hostpath}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      hostPath: {path: /data}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/gcePersistentDisk]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: gcepersistentdisk}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      gcePersistentDisk: {pdName: d}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/awsElasticBlockStore]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: awselasticblockstore}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      awsElasticBlockStore: {volumeID: v}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/nfs]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: nfs}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      nfs: {server: s, path: /x}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/iscsi]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: iscsi}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      iscsi: {targetPortal: "p:3260", iqn: "iqn.2020-01.com.example:disk", lun: 0}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/glusterfs]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: glusterfs}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      glusterfs: {endpoints: e, path: p}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/flocker]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: flocker}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      flocker: {datasetName: d}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/rbd]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: rbd}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      rbd: {monitors: [m], image: i, secretRef: {name: s}}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/cinder]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: cinder}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      cinder: {volumeID: v, secretRef: {name: s}}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/cephfs]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: cephfs}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      cephfs: {monitors: [m], secretRef: {name: s}}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/quobyte]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: quobyte}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      quobyte: {registry: "r:1", volume: v}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/fc]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: fc}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      fc: {targetWWNs: [w], lun: 1}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/flexVolume]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: flexvolume}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      flexVolume: {driver: d}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/azureFile]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: azurefile}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      azureFile: {secretName: s, shareName: h}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/vsphereVolume]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: vspherevolume}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      vsphereVolume: {volumePath: p}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/photonPersistentDisk]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: photonpersistentdisk}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      photonPersistentDisk: {pdID: p}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/portworxVolume]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: portworxvolume}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      portworxVolume: {volumeID: v}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/azureDisk]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: azuredisk}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      azureDisk: {diskName: d, diskURI: "https://blob.example/d.vhd"}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/storageos]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: storageos}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      storageos: {volumeName: v}
  containers: [{name: app, image: "nginx:1"}]
---
vary: [/spec/volumes/0/scaleIO]
createOnly: true
apiVersion: v1
kind: Pod
metadata: {name: scaleio}
spec:
  automountServiceAccountToken: false
  volumes:
    - name: data
      scaleIO: {gateway: g, system: s, volumeName: v, secretRef: {name: s}}
  containers: [{name: app, image: "nginx:1"}]
