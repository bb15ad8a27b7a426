import type { Facts } from "../fleet/facts";
import { finderOf, findOverlap } from "../objects/addresses";
import type { ObjectOf } from "../objects/kinds";
import type { Pod } from "../objects/kubernetes";
import { isPodRunning, podAddresses } from "../objects/pods";
import { endpointsOf, isSource } from "../objects/slices";
import { sortedUnique } from "../util/collections";
import { memo } from "../util/memo";

const NONE: never[] = [];

// Every service asks these of the same Nodes and Pods, which may be thousands.
const rangesOf = memo((nodes: readonly ObjectOf<"Node">[]) =>
  sortedUnique(nodes.flatMap(({ spec }) => (spec.podCIDRs.length > 0 ? spec.podCIDRs : (spec.podCIDR ?? [])))),
);

const overlapOf = memo((left: string[]) => memo((right: string[]) => findOverlap(left, right)));
const podsByAddress = memo(
  (pods: readonly Pod[]) =>
    new Map(
      pods.filter(isPodRunning).flatMap((pod) => podAddresses(pod).map((address) => [address, pod.metadata.name])),
    ),
);

export const podRanges = (facts: Facts, cluster: string) => rangesOf(facts.inCluster(cluster, "Node").items ?? NONE);

/** A Pod range of each cluster, where the two overlap. */
export const overlappingRanges = (facts: Facts, one: string, other: string) =>
  overlapOf(podRanges(facts, one))(podRanges(facts, other));

export interface Claim {
  kind: "Pod" | "Node";
  /** The Pod's name, or the range. */
  holder: string;
}

/** Tells whether an address is the cluster's own, so that traffic for it would never leave. */
export function localClaims(facts: Facts, cluster: string): (address: string) => Claim | undefined {
  const backends = new Map<string, string | undefined>();
  for (const slice of facts.ofService(cluster, "EndpointSlice").items ?? [])
    if (isSource(slice)) for (const { address, pod } of endpointsOf(slice)) backends.set(address, pod);
  const pods = podsByAddress(facts.inNamespace(cluster, "Pod").items ?? NONE);
  const rangeOf = finderOf(podRanges(facts, cluster));
  return (address) => {
    const pod = pods.get(address) ?? backends.get(address);
    if (pod) return { kind: "Pod", holder: pod };
    const range = rangeOf(address);
    return range ? { kind: "Node", holder: range } : undefined;
  };
}
