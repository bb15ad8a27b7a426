# An optional role for users who test traffic. Bind it in each consumer, in the service's namespace.
# RBAC cannot limit it to the test's Pod: its holder can run any Pod there, and so read the namespace's Secrets.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fairlead-prober
rules:
  # `list` is only for sweeping what a crash has left.
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, delete]
