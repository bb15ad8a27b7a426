# What `fairlead sync --watch` needs on Karmada's apiserver.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: fairlead-engine
  namespace: karmada-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-engine
rules:
  - apiGroups: [""]
    resources: [services, namespaces]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [multiclusterservices.networking.karmada.io]
    verbs: [list, watch]
  - apiGroups: [networking.karmada.io]
    resources: [multiclusterservices]
    verbs: [list, watch, patch]
  - apiGroups: [multicluster.x-k8s.io]
    resources: [serviceexports]
    verbs: [list, watch]
  - apiGroups: [multicluster.x-k8s.io]
    resources: [serviceimports]
    verbs: [list, watch, patch]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch]
  - apiGroups: [policy.karmada.io]
    resources: [overridepolicies, clusteroverridepolicies, propagationpolicies, clusterpropagationpolicies]
    verbs: [list, watch]
  - apiGroups: [work.karmada.io]
    resources: [resourcebindings, works]
    verbs: [list, watch]
  # Only for members with no route.
  - apiGroups: [work.karmada.io]
    resources: [works]
    verbs: [create, patch, delete]
  - apiGroups: [cluster.karmada.io]
    resources: [clusters]
    verbs: [list, watch]
  # Only for members that are reached through the cluster proxy.
  - apiGroups: [cluster.karmada.io]
    resources: [clusters/proxy]
    verbs: [get, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fairlead-engine
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fairlead-engine }
subjects:
  - { kind: ServiceAccount, namespace: karmada-system, name: fairlead-engine }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: fairlead-engine
  namespace: karmada-system
rules:
  # RBAC cannot confine `create` to a name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [fairlead-sync]
    verbs: [get, list, watch, patch]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [fairlead-sync]
    verbs: [get, list, watch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: fairlead-engine
  namespace: karmada-system
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: fairlead-engine }
subjects:
  - { kind: ServiceAccount, namespace: karmada-system, name: fairlead-engine }
