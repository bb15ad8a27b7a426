# What `fairlead gateway` needs in each provider. It writes nothing there.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-gateway
rules:
  - apiGroups: [""]
    resources: [services, nodes]
    verbs: [list, watch]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch]
  # Only for --pod-backends.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch]
  # To check that a --member context is the cluster that it is said to be.
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fairlead-gateway
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fairlead-gateway }
subjects:
  - { kind: ServiceAccount, namespace: karmada-system, name: fairlead-gateway }
