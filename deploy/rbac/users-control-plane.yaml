# Roles to bind your users to. Bind the first two in a namespace or everywhere, and the others everywhere.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-viewer
rules:
  - apiGroups: [networking.karmada.io]
    resources: [multiclusterservices]
    verbs: [list]
  - apiGroups: [multicluster.x-k8s.io]
    resources: [serviceimports]
    verbs: [list]
  - apiGroups: [""]
    resources: [services, events]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-editor
rules:
  - apiGroups: [networking.karmada.io]
    resources: [multiclusterservices]
    verbs: [get, list, create, patch, delete]
  - apiGroups: [multicluster.x-k8s.io]
    resources: [serviceexports, serviceimports]
    verbs: [get, list, create, patch, delete]
  - apiGroups: [policy.karmada.io]
    resources: [propagationpolicies]
    verbs: [get, create, patch, delete]
  - apiGroups: [""]
    resources: [services, events]
    verbs: [list]
---
# `get` on clusters/proxy also lets its holder call the members, with whatever rights they have there.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-member-viewer
rules:
  - apiGroups: [cluster.karmada.io]
    resources: [clusters]
    verbs: [list]
  - apiGroups: [cluster.karmada.io]
    resources: [clusters/proxy]
    verbs: [get]
---
# Beside fairlead-editor, for a drain of exports: their cluster-wide policies, and the Works that were collected from a
# member that is down. Bind it everywhere. Deleting a Work removes what it delivered, so give it to operators only.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-drainer
rules:
  - apiGroups: [policy.karmada.io]
    resources: [clusterpropagationpolicies]
    verbs: [get, patch]
  - apiGroups: [work.karmada.io]
    resources: [works]
    verbs: [get, delete]
