# What `fairlead gateway` needs on Karmada's apiserver.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: fairlead-gateway
  namespace: karmada-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-gateway
rules:
  - apiGroups: [""]
    resources: [services]
    verbs: [list, watch]
  - apiGroups: [networking.karmada.io]
    resources: [multiclusterservices]
    verbs: [list, watch]
  - apiGroups: [networking.karmada.io]
    resources: [multiclusterservices/status]
    verbs: [get, patch]
  - apiGroups: [cluster.karmada.io]
    resources: [clusters]
    verbs: [list, watch]
  # Only for members that are reached through the cluster proxy.
  - apiGroups: [cluster.karmada.io]
    resources: [clusters/proxy]
    verbs: [get]
  # To recognise Karmada v1.8, which names the providers in another field.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [multiclusterservices.networking.karmada.io]
    verbs: [list, watch]
  # To check that a --member context is not the control plane.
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: fairlead-gateway
  namespace: karmada-system
rules:
  # RBAC cannot confine `create` to a name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [fairlead-gateway]
    verbs: [get, list, watch, patch]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [fairlead-gateway]
    verbs: [list, watch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: fairlead-gateway
  namespace: karmada-system
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: fairlead-gateway }
subjects:
  - { kind: ServiceAccount, namespace: karmada-system, name: fairlead-gateway }
