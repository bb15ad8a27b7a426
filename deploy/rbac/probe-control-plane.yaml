# Optional roles for users who test traffic. They go with probe-member.yaml.
# The result of a test is an Event of the service. Bind this in the service's namespace, or everywhere.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-prober
rules:
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
# For consumers that are reached through the cluster proxy. Bind it everywhere. Its holder can do in a member only what
# that member allows them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-prober-proxy
rules:
  - apiGroups: [cluster.karmada.io]
    resources: [clusters/proxy]
    verbs: [create, get, delete]
---
# Only for a consumer with no route. Bind it in karmada-es-MEMBER. Whoever can create a Work there can create anything
# in that member, so give it only to the member's administrators.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-prober-works
rules:
  - apiGroups: [work.karmada.io]
    resources: [works]
    verbs: [create, get, list, delete]
