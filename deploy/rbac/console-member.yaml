# What the console needs in each member that it has a route to. It writes nothing there.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-console
rules:
  - apiGroups: [""]
    resources: [services]
    verbs: [get, list, watch]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [get, list, watch]
  - apiGroups: [multicluster.x-k8s.io]
    resources: [serviceexports, serviceimports]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [pods, nodes]
    verbs: [list, watch]
  # `get` shows the YAML of one that a finding names, and checks that a --member context is the cluster it is said to be.
  - apiGroups: [""]
    resources: [namespaces, resourcequotas]
    verbs: [get, list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fairlead-console
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fairlead-console }
subjects:
  - { kind: ServiceAccount, namespace: karmada-system, name: fairlead-console }
