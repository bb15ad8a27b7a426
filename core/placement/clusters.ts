import type { Cluster, ResourceBinding } from "../objects/karmada";
import type { Affinity, Placement, Suspension } from "../objects/policies";
import { matchesSelector, meets } from "../objects/selectors";

// Which clusters a placement means, as karmada-scheduler reads it.

function fieldOf({ spec }: Cluster, key: string): string[] {
  if (key === "zone") return spec.zones;
  const value = key === "provider" || key === "region" ? spec[key] : undefined;
  return value ? [value] : [];
}

/** Every part of an affinity must hold. Without an affinity, every cluster is meant. */
export function matchesAffinity(cluster: Cluster, affinity: Affinity | undefined): boolean {
  if (!affinity) return true;
  const { clusterNames, exclude, labelSelector, fieldSelector } = affinity;
  const { name, labels } = cluster.metadata;
  return (
    !exclude.includes(name) &&
    (clusterNames.length === 0 || clusterNames.includes(name)) &&
    (!labelSelector || matchesSelector(labels, labelSelector)) &&
    (fieldSelector?.matchExpressions ?? []).every((requirement) =>
      meets(fieldOf(cluster, requirement.key), requirement),
    )
  );
}

/** The scheduler tries these in turn, and stays with the first in which some cluster fits. */
export const affinitiesOf = ({ clusterAffinity, clusterAffinities }: Placement): Affinity[] =>
  clusterAffinity ? [clusterAffinity] : clusterAffinities;

/** Whether every affinity has the cluster in its `exclude`, so that no fallback can choose it. */
export function excludes(placement: Placement | undefined, cluster: string): boolean {
  const affinities = placement ? affinitiesOf(placement) : [];
  return affinities.length > 0 && affinities.every(({ exclude }) => exclude.includes(cluster));
}

/** Whether a placement means the cluster while all is well. Its further affinities are only fallbacks. */
export const placesIn = (placement: Placement, cluster: Cluster) =>
  matchesAffinity(cluster, affinitiesOf(placement)[0]);

/** The affinity by which a binding is scheduled now. While it is scheduled nowhere, that is its first choice. */
export function affinityInForce({ spec, status }: ResourceBinding): Affinity | undefined {
  const all = affinitiesOf(spec.placement);
  const chosen = all.find(({ affinityName }) => affinityName === status.schedulerObservingAffinityName);
  return (spec.clusters.length > 0 && chosen) || all[0];
}

/** What chooses an affinity's clusters, other than their names: the keys of its field and label selectors. */
export const selectorKeys = (affinity: Affinity | undefined): string[] => [
  ...Object.keys(affinity?.labelSelector?.matchLabels ?? {}),
  ...[affinity?.labelSelector, affinity?.fieldSelector].flatMap(
    (selector) => selector?.matchExpressions.map(({ key }) => key) ?? [],
  ),
];

type Taint = Cluster["spec"]["taints"][number];

const tolerates = (taint: Taint, { key, operator, value = "", effect }: Placement["clusterTolerations"][number]) =>
  (!effect || effect === taint.effect) &&
  (!key || key === taint.key) &&
  (operator === "Exists" || value === (taint.value ?? ""));

/** The taint that keeps an object of this placement out of the cluster. */
export const excludingTaint = (cluster: Cluster | undefined, placement: Placement | undefined) =>
  cluster?.spec.taints.find(
    (taint) =>
      (taint.effect === "NoSchedule" || taint.effect === "NoExecute") &&
      !placement?.clusterTolerations.some((toleration) => tolerates(taint, toleration)),
  );

export const suspends = (suspension: Suspension, cluster: string) =>
  suspension?.dispatching === true || suspension?.dispatchingOnClusters?.clusterNames.includes(cluster) === true;
