image:
  # Required: where you pushed the image of the Dockerfile.
  repository: ""
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required: where services may opt in to the engine and the gateway, such as [shop, "team-*"].
# Whoever may annotate a service there can use the rights of the engine and the gateway.
syncNamespaces: []

# Members to reach directly, as NAME: CONTEXT. Every part's kubeconfig must have these contexts.
members: {}

# Members that Fairlead cannot reach though they have an API endpoint, such as Pull members behind NAT. They get Works.
viaWorks: []

metrics:
  # For a scraper that finds Pods by the port named `metrics`. It has no sign-in, and names every service.
  enabled: false
  # These two need the Prometheus Operator. Give them the labels that your Prometheus selects, such as release: NAME.
  serviceMonitor:
    # It opens that port too.
    enabled: false
    labels: {}
    interval: 30s
  # The rules of deploy/alerts.yaml.
  prometheusRule:
    enabled: false
    labels: {}

# Each part takes the same settings, from kubeconfigSecret to affinity.
console:
  replicas: 2
  # A Secret whose key `kubeconfig` has Karmada's apiserver as its current context.
  kubeconfigSecret: fairlead-console
  extraArgs: []
  # Any flag can be given here as its FAIRLEAD_ variable.
  env: []
  # The volume of --state-dir. By default an emptyDir, which outlasts a restart of the container but not the Pod.
  # To outlast that too, give one such as { persistentVolumeClaim: { claimName: NAME } }. Replicas may share it.
  stateVolume: {}
  volumes: []
  volumeMounts: []
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { cpu: "2", memory: 1536Mi }
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

  # A claim that the chart makes for the history and the sign-outs, in place of stateVolume.
  persistence:
    enabled: false
    size: 1Gi
    # By default the cluster's default class.
    storageClass: ""
    # ReadWriteOnce keeps the replicas on one node. ReadWriteMany needs a file system on which locks work.
    accessMode: ReadWriteOnce
  # How long the history is kept, such as 90d. By default 30d.
  historyRetention: ""

  # token, oidc or both.
  signIn: [token]
  # Required: the address that users open. Put your own Ingress, with TLS, in front of the Service.
  publicUrl: ""
  # Only where no client can get round that proxy.
  trustProxy: false
  # How long signed-in users may still read while the control plane is down, such as 2h. By default not at all.
  outageAccess: ""
  # A Secret with the key `session-secret` and, for a confidential OIDC client, `oidc-client-secret`.
  signInSecret: fairlead-sign-in
  oidc:
    issuer: ""
    clientId: ""
  service:
    type: ClusterIP
    port: 80
    annotations: {}

engine:
  enabled: true
  # One replica holds the Lease, and the others stand by.
  replicas: 2
  kubeconfigSecret: fairlead-engine
  extraArgs: []
  env: []
  stateVolume: {}
  volumes: []
  volumeMounts: []
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { cpu: "1", memory: 1Gi }
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# There is one Pod, because a standby opens no ports and the Service would still send clients to it.
gateway:
  enabled: false
  kubeconfigSecret: fairlead-gateway
  extraArgs: []
  env: []
  stateVolume: {}
  volumes: []
  volumeMounts: []
  resources:
    requests: { cpu: 250m, memory: 256Mi }
    limits: { cpu: "2", memory: 1Gi }
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

  # Required: the DNS name or IP address of its Service, as clients call it.
  address: ""
  # The Service gets one port for each, and most clouds allow 50 to 100.
  ports: { first: 8080, last: 8099 }
  service:
    type: LoadBalancer
    annotations: {}
