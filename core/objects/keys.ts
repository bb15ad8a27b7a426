export const LABEL = {
  serviceName: "kubernetes.io/service-name",
  sliceManager: "endpointslice.kubernetes.io/managed-by",
  headless: "service.kubernetes.io/headless",
  appManager: "app.kubernetes.io/managed-by",
  karmadaManaged: "karmada.io/managed",
  bindingId: "resourcebinding.karmada.io/permanent-id",
  mcsId: "multiclusterservice.karmada.io/permanent-id",
  mcsName: "multiclusterservice.karmada.io/name",
  exportName: "endpointslice.karmada.io/name",
  /** How Karmada suspends a Work up to v1.13. */
  instruction: "propagation.karmada.io/instruction",
} as const;

export const ANNOTATION = {
  sync: "fairlead.dev/sync",
  /** Asks the engine, once, to remove its Services along with its copies. */
  removeServices: "fairlead.dev/remove-services",
  /** On an import, where the hub is not Karmada: the members that call it. */
  consumers: "fairlead.dev/consumers",
  owner: "fairlead.dev/owner",
  /** On an object that was made for a ServiceImport. One without it is a MultiClusterService's. */
  kind: "fairlead.dev/kind",
  service: "fairlead.dev/service",
  provider: "fairlead.dev/provider",
  source: "fairlead.dev/source",
  syncedAt: "fairlead.dev/synced-at",
  specHash: "fairlead.dev/spec-hash",
  wantedBy: "fairlead.dev/wanted-by",
  provisionCluster: "endpointslice.karmada.io/provision-cluster",
  workName: "work.karmada.io/name",
  workNamespace: "work.karmada.io/namespace",
  lastApplied: "kubectl.kubernetes.io/last-applied-configuration",
} as const;

export const SLICE_MANAGER = {
  dispatch: "endpointslice-dispatch-controller.karmada.io",
  import: "endpointslice-controller.karmada.io",
  kubernetes: "endpointslice-controller.k8s.io",
  mirroring: "endpointslicemirroring-controller.k8s.io",
} as const;

export const FINALIZER = {
  mcs: "karmada.io/multiclusterservice-controller",
  execution: "karmada.io/execution-controller",
} as const;

/** The name of both the engine's Lease and the ConfigMap that holds its failures. */
export const ENGINE_NAME = "fairlead-sync";
/** The same for the gateway. */
export const GATEWAY_NAME = "fairlead-gateway";
export const KARMADA_NAMESPACE = "karmada-system";
export const CONTROLLER_LEASE = "karmada-controller-manager";
export const MCS_CRD = "multiclusterservices.networking.karmada.io";
export const DERIVED_PREFIX = "derived-";
export const EXECUTION_PREFIX = "karmada-es-";
