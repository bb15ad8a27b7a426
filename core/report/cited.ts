import { uniqBy } from "es-toolkit";
import type { Finding, ObjectRef } from "../findings/finding";
import type { Facts } from "../fleet/facts";
import { latest, type Read } from "../fleet/reader";
import type { Flow } from "../flow/types";
import type { FleetObject, Kind } from "../objects/kinds";

type Lookup = "ofService" | "inNamespace" | "inCluster";

/** The kinds whose YAML may be shown, and where each is read. A Pod's is not, as it may hold secrets. */
const LOOKUPS: Partial<Record<Kind, Lookup[]>> = {
  MultiClusterService: ["ofService"],
  ServiceExport: ["ofService"],
  ServiceImport: ["ofService"],
  Service: ["ofService"],
  EndpointSlice: ["ofService"],
  Work: ["ofService"],
  ResourceBinding: ["ofService", "inNamespace"],
  PropagationPolicy: ["inNamespace"],
  OverridePolicy: ["inNamespace"],
  Namespace: ["inNamespace"],
  NetworkPolicy: ["inNamespace"],
  ResourceQuota: ["inNamespace"],
  ClusterPropagationPolicy: ["inCluster"],
  ClusterOverridePolicy: ["inCluster"],
  Cluster: ["inCluster"],
};

const wasSeen = (facts: Facts, { cluster, kind, namespace, name }: ObjectRef) =>
  LOOKUPS[kind]?.some((lookup) =>
    latest(facts[lookup](cluster, kind) as Read<FleetObject>)?.some(
      ({ metadata }) => metadata.name === name && metadata.namespace === namespace,
    ),
  );

export const objectKey = ({ cluster, kind, namespace, name }: ObjectRef) => [cluster, kind, namespace, name].join("/");

/** The objects of a finding whose YAML can be opened: the one that has to change, and the one that proves it. */
export const citedBy = ({ facts }: Flow, { culprit, evidence }: Finding) =>
  uniqBy(
    [culprit, evidence].flatMap((ref) =>
      ref?.name && wasSeen(facts, ref)
        ? { cluster: ref.cluster, kind: ref.kind, namespace: ref.namespace, name: ref.name, key: objectKey(ref) }
        : [],
    ),
    ({ key }) => key,
  );
