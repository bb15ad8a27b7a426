# What `fairlead serve --sign-in ... --no-engine` needs on Karmada's apiserver. It only reads: users write as themselves.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: fairlead-console
  namespace: karmada-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-console
rules:
  - apiGroups: [""]
    resources: [services]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [namespaces, events]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [get, list, watch]
  - apiGroups: [apps]
    resources: [deployments, statefulsets]
    verbs: [list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [multiclusterservices.networking.karmada.io]
    verbs: [list, watch]
  - apiGroups: [networking.karmada.io]
    resources: [multiclusterservices]
    verbs: [get, list, watch]
  - apiGroups: [networking.karmada.io]
    resources: [multiclusteringresses]
    verbs: [list, watch]
  - apiGroups: [multicluster.x-k8s.io]
    resources: [serviceexports, serviceimports]
    verbs: [get, list, watch]
  - apiGroups: [policy.karmada.io]
    resources: [propagationpolicies, clusterpropagationpolicies, overridepolicies, clusteroverridepolicies]
    verbs: [get, list, watch]
  # Works hold all that Karmada propagates, Secrets too. Fairlead keeps and shows none of those.
  - apiGroups: [work.karmada.io]
    resources: [resourcebindings, works]
    verbs: [get, list, watch]
  - apiGroups: [cluster.karmada.io]
    resources: [clusters]
    verbs: [get, list, watch]
  # Karmada's Leases show which of its parts run. They are in whichever namespace each part was installed in.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [list, watch]
  # Only for members that are reached through the cluster proxy.
  - apiGroups: [cluster.karmada.io]
    resources: [clusters/proxy]
    verbs: [get]
  # Only for an apiserver before 1.28, which cannot tell users who they are.
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fairlead-console
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fairlead-console }
subjects:
  - { kind: ServiceAccount, namespace: karmada-system, name: fairlead-console }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: fairlead-console
  namespace: karmada-system
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [fairlead-sync, fairlead-gateway]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: fairlead-console
  namespace: karmada-system
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: fairlead-console }
subjects:
  - { kind: ServiceAccount, namespace: karmada-system, name: fairlead-console }
