import type { Kind } from "@/core/objects/kinds";
import type { LabelSelector } from "@/core/objects/meta";

export type Strings = Record<string, string>;

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
}

export interface Target {
  name: string;
  replicas?: number;
}

export interface Affinity {
  clusterNames?: string[];
  exclude?: string[];
  labelSelector?: Partial<LabelSelector>;
}

interface Placement {
  clusterAffinity?: Affinity;
  clusterTolerations?: { key?: string }[];
  replicaScheduling?: {
    replicaSchedulingType?: string;
    weightPreference?: { staticWeightList?: { targetCluster: Affinity; weight: number }[] };
  };
}

interface Reference {
  apiVersion?: string;
  kind: Kind;
  name: string;
  namespace?: string;
  uid?: string;
}

/** The fields that the stand-ins read, from all kinds together. */
interface Spec {
  clusterIP?: string;
  ports?: { name?: string; port: number; protocol?: string; appProtocol?: string }[];
  type?: string;
  replicas?: number;
  template?: { metadata?: { labels?: Strings; annotations?: Strings }; spec: object };
  syncMode?: string;
  taints?: { key: string; effect: string }[];
  types?: string[];
  providerClusters?: Target[];
  consumerClusters?: Target[];
  resourceSelectors?: object[];
  priority?: number;
  placement?: Placement;
  conflictResolution?: string;
  suspension?: { dispatching?: boolean; dispatchingOnClusters?: { clusterNames?: string[] } };
  resource?: Reference;
  clusters?: Target[];
  requiredBy?: { name: string; namespace?: string; clusters?: Target[] }[];
  suspendDispatching?: boolean;
  workload?: { manifests: Resource[] };
  [field: string]: unknown;
}

/** An object as its apiserver holds it. Fairlead's own types would trim what Karmada has to carry. */
export interface Resource {
  apiVersion?: string;
  kind: Kind;
  metadata: {
    name: string;
    namespace?: string;
    generateName?: string;
    uid?: string;
    resourceVersion?: string;
    generation?: number;
    deletionTimestamp?: string;
    labels?: Strings;
    annotations?: Strings;
    finalizers?: string[];
    ownerReferences?: (Reference & { controller?: boolean; blockOwnerDeletion?: boolean })[];
  };
  spec?: Spec;
  status?: {
    conditions?: Condition[];
    podIP?: string;
    apiEnablements?: { resources: { kind: string }[] }[];
    manifestStatuses?: { health?: string; status?: object }[];
    [field: string]: unknown;
  };
  [field: string]: unknown;
}

export const labelOf = (object: Resource | undefined, key: string) => object?.metadata.labels?.[key];

export const annotationOf = (object: Resource | undefined, key: string) => object?.metadata.annotations?.[key];

export const isDeleting = (object: Resource) => object.metadata.deletionTimestamp !== undefined;

export const isLive = (object: Resource | undefined): object is Resource => object !== undefined && !isDeleting(object);

export const conditionIn = (object: Resource | undefined, type: string) =>
  object?.status?.conditions?.find((each) => each.type === type);

export const referenceTo = ({ apiVersion, kind, metadata: { name, uid } }: Resource) => ({
  apiVersion,
  kind,
  name,
  uid,
});

export const ownedBy = (owner: Resource) => [{ ...referenceTo(owner), controller: true, blockOwnerDeletion: true }];

export const isOwnedBy = (object: Resource, owner: Resource) =>
  object.metadata.ownerReferences?.some(({ uid }) => uid === owner.metadata.uid) ?? false;
