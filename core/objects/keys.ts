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
  policyId: "propagationpolicy.karmada.io/permanent-id",
  clusterPolicyId: "clusterpropagationpolicy.karmada.io/permanent-id",
  bindingManager: "binding.karmada.io/managed-by",
  /** On the Pod of a traffic test, and on its Work. Its value names the test. */
  probe: "fairlead.dev/probe",
  zone: "topology.kubernetes.io/zone",
  /** These four are labels only in old versions of Karmada: the first two up to v1.10, and the others up to v1.9. */
  policyName: "propagationpolicy.karmada.io/name",
  clusterPolicyName: "clusterpropagationpolicy.karmada.io/name",
  workName: "work.karmada.io/name",
  workNamespace: "work.karmada.io/namespace",
  /** How Karmada suspends a Work up to v1.13. */
  instruction: "propagation.karmada.io/instruction",
} as const;

export const ANNOTATION = {
  sync: "fairlead.dev/sync",
  /** Asks the engine, once, to remove its Services along with its copies. */
  removeServices: "fairlead.dev/remove-services",
  /** Asks the engine, once, to adopt the objects of these other owners, which are UIDs separated by commas. */
  adopt: "fairlead.dev/adopt",
  /** On an import, where the hub is not Karmada: the members that call it. */
  consumers: "fairlead.dev/consumers",
  /** On a MultiClusterService or an export's policy: the clusters that were drained, and what to put back. */
  drained: "fairlead.dev/drained",
  /** On the Event of a traffic test: its result. */
  trafficTest: "fairlead.dev/traffic-test",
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
  overrides: "policy.karmada.io/applied-overrides",
  clusterOverrides: "policy.karmada.io/applied-cluster-overrides",
  lastApplied: "kubectl.kubernetes.io/last-applied-configuration",
} as const;

/** Annotations can hold anything, so a snapshot has only those that a diagnosis reads. */
export const SAVED_ANNOTATIONS: string[] = Object.values(ANNOTATION).filter((key) => key !== ANNOTATION.lastApplied);

export const SLICE_MANAGER = {
  dispatch: "endpointslice-dispatch-controller.karmada.io",
  import: "endpointslice-controller.karmada.io",
  kubernetes: "endpointslice-controller.k8s.io",
  mirroring: "endpointslicemirroring-controller.k8s.io",
} as const;

export const FINALIZER = {
  mcs: "karmada.io/multiclusterservice-controller",
  execution: "karmada.io/execution-controller",
  dispatch: "karmada.io/mcs-endpointslice-dispatch-controller",
} as const;

export const EVENT_REASON = {
  overrideFailed: "ApplyOverridePolicyFailed",
  workFailed: "SyncWorkFailed",
} as const;

/** The reason of the Events that hold the results of traffic tests. */
export const TRAFFIC_REASON = "TrafficTested";

/** The name of both the engine's Lease and the ConfigMap that holds its failures. */
export const ENGINE_NAME = "fairlead-sync";
/** The same for the gateway. */
export const GATEWAY_NAME = "fairlead-gateway";
export const KARMADA_NAMESPACE = "karmada-system";
export const CONTROLLER_LEASE = "karmada-controller-manager";
export const SCHEDULER_LEASE = "karmada-scheduler";
export const AGENT_LEASE_PREFIX = "karmada-agent-";
/** Each agent also renews a Lease here, named after its cluster, with or without leader election. */
export const CLUSTER_LEASE_NAMESPACE = "karmada-cluster";
export const MCS_CRD = "multiclusterservices.networking.karmada.io";
export const DERIVED_PREFIX = "derived-";
export const IMPORTED_PREFIX = "imported-";
/** The most characters in the name of a Service, and in the value of a label. */
export const MAX_NAME_LENGTH = 63;
export const EXECUTION_PREFIX = "karmada-es-";
