# For each member that is reached through the cluster proxy, which acts there as the caller with all its groups.
# Karmada lets it impersonate our ServiceAccounts, but not the groups that every ServiceAccount has.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-proxy
rules:
  - apiGroups: [""]
    resources: [groups]
    resourceNames: ["system:serviceaccounts", "system:serviceaccounts:karmada-system"]
    verbs: [impersonate]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fairlead-proxy
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fairlead-proxy }
subjects:
  - { kind: ServiceAccount, namespace: karmada-cluster, name: karmada-impersonator }
