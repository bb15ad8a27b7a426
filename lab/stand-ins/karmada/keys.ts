import * as core from "@/core/objects/keys";

// The labels, annotations and finalizers of Karmada that the stand-ins write, including those that Fairlead does not
// read.

export const LABEL = {
  ...core.LABEL,
  workId: "work.karmada.io/permanent-id",
  mcsNamespace: "multiclusterservice.karmada.io/namespace",
  exportNamespace: "endpointslice.karmada.io/namespace",
  collectedFor: "endpointslice.karmada.io/managed-by",
  claimedBy: "resourcetemplate.karmada.io/claimed-by",
  retainReplicas: "resourcetemplate.karmada.io/retain-replicas",
  dependedBy: "resourcebinding.karmada.io/depended-by-",
} as const;

export const ANNOTATION = {
  ...core.ANNOTATION,
  mcsName: LABEL.mcsName,
  mcsNamespace: LABEL.mcsNamespace,
  policyName: "propagationpolicy.karmada.io/name",
  policyNamespace: "propagationpolicy.karmada.io/namespace",
  clusterPolicyName: "clusterpropagationpolicy.karmada.io/name",
  bindingName: "resourcebinding.karmada.io/name",
  bindingNamespace: "resourcebinding.karmada.io/namespace",
  dependencies: "resourcebinding.karmada.io/dependencies",
  appliedPlacement: "policy.karmada.io/applied-placement",
  conflictResolution: "work.karmada.io/conflict-resolution",
  templateUid: "resourcetemplate.karmada.io/uid",
  templateGeneration: "resourcetemplate.karmada.io/generation",
  managedLabels: "resourcetemplate.karmada.io/managed-labels",
  managedAnnotations: "resourcetemplate.karmada.io/managed-annotations",
} as const;

export const FINALIZER = {
  ...core.FINALIZER,
  binding: "karmada.io/binding-controller",
  dependencies: "karmada.io/binding-dependencies-distributor",
  imported: "karmada.io/endpointslice-controller",
} as const;
