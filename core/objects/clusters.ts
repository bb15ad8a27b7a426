import { memo } from "../util/memo";
import type { Cluster } from "./karmada";
import { KINDS, type Kind } from "./kinds";
import { conditionOf, timeOf } from "./meta";

export const isClusterReady = (cluster: Cluster) => conditionOf(cluster, "Ready")?.status === "True";

/** False where the Cluster was not read. */
export const isKnownNotReady = (cluster: Cluster | undefined) => cluster !== undefined && !isClusterReady(cluster);

/** Undefined for a Cluster that is ready, or was not read. */
export const notReadySince = (cluster: Cluster | undefined) =>
  isKnownNotReady(cluster) ? timeOf(conditionOf(cluster, "Ready")?.lastTransitionTime) : undefined;

export const formatTaint = ({ key, value, effect }: Cluster["spec"]["taints"][number]) =>
  `${key}${value ? `=${value}` : ""}:${effect}`;

/** True only on proof: a list of APIs that is absent or marked partial proves nothing. */
export function lacksApi(cluster: Cluster | undefined, kind: Kind): boolean {
  const groups = cluster?.status.apiEnablements ?? [];
  if (groups.length === 0 || conditionOf(cluster, "CompleteAPIEnablements")?.status === "False") return false;
  return !groups.some(
    ({ groupVersion, resources }) =>
      groupVersion === KINDS[kind].apiVersion && resources.some((resource) => resource.kind === kind),
  );
}

const NETWORKS = { "submariner.io/": "Submariner", "cilium.io/": "Cilium" };

/** Systems that can join pod networks, known by the APIs that they install. */
export const networkSystems = memo((cluster: Cluster) =>
  Object.entries(NETWORKS)
    .filter(([group]) => cluster.status.apiEnablements.some(({ groupVersion }) => groupVersion.startsWith(group)))
    .map(([, name]) => name),
);

export const clusterNames = memo((clusters: readonly Cluster[]) => clusters.map(({ metadata }) => metadata.name));

/** Karmada's cluster proxy cannot reach such a member. */
export const hasNoEndpoint = (cluster: Cluster | undefined) =>
  cluster?.spec.syncMode === "Pull" && !cluster.spec.apiEndpoint;
