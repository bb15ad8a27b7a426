import type { Facts } from "../fleet/facts";
import { rangeHolds } from "../objects/addresses";
import { isPodRunning, podAddresses } from "../objects/pods";
import { endpointsOf, isSource } from "../objects/slices";
import { sortedUnique } from "../util/collections";

export const podRanges = (facts: Facts, cluster: string) =>
  sortedUnique(
    (facts.inCluster(cluster, "Node").items ?? []).flatMap(({ spec }) =>
      spec.podCIDRs.length > 0 ? spec.podCIDRs : (spec.podCIDR ?? []),
    ),
  );

export interface Claim {
  kind: "Pod" | "Node";
  /** The Pod's name, or the range. */
  holder: string;
}

/** Tells whether an address is the cluster's own, so that traffic for it would never leave. */
export function localClaims(facts: Facts, cluster: string): (address: string) => Claim | undefined {
  const pods = new Map<string, string>();
  for (const { address, pod } of (facts.ofService(cluster, "EndpointSlice").items ?? [])
    .filter(isSource)
    .flatMap(endpointsOf)) {
    if (pod) pods.set(address, pod);
  }
  for (const pod of (facts.inNamespace(cluster, "Pod").items ?? []).filter(isPodRunning)) {
    for (const address of podAddresses(pod)) pods.set(address, pod.metadata.name);
  }
  const ranges = podRanges(facts, cluster);
  return (address) => {
    const pod = pods.get(address);
    if (pod) return { kind: "Pod", holder: pod };
    const range = ranges.find((each) => rangeHolds(each, address));
    return range ? { kind: "Node", holder: range } : undefined;
  };
}
