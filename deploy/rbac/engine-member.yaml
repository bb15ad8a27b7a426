# What `fairlead sync --watch` needs in each member that it has a route to.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-engine
rules:
  - apiGroups: [""]
    resources: [services]
    verbs: [list, watch, create, update, patch, delete]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch, create, update, delete]
  - apiGroups: [multicluster.x-k8s.io]
    resources: [serviceexports, serviceimports]
    verbs: [list, watch]
  # To learn which addresses are the member's own, and whether a namespace exists.
  - apiGroups: [""]
    resources: [pods, nodes, namespaces]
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
  name: fairlead-engine
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fairlead-engine }
subjects:
  - { kind: ServiceAccount, namespace: karmada-system, name: fairlead-engine }
