import type { Facts } from "../fleet/facts";
import { finderOf, findOverlap } from "../objects/addresses";
import { SLICE_MANAGER } from "../objects/keys";
import type { ObjectOf } from "../objects/kinds";
import type { EndpointSlice, Pod } from "../objects/kubernetes";
import { isPodRunning, podAddresses } from "../objects/pods";
import { endpointsOf, isSource, managerOf } from "../objects/slices";
import { sortedUnique } from "../util/collections";
import { memo } from "../util/memo";

const NONE: never[] = [];

// Every service asks these of the same Nodes and Pods, which may be thousands.
const rangesOf = memo((nodes: readonly ObjectOf<"Node">[]) =>
  sortedUnique(nodes.flatMap(({ spec }) => (spec.podCIDRs.length > 0 ? spec.podCIDRs : (spec.podCIDR ?? [])))),
);

const overlapOf = memo((left: string[]) => memo((right: string[]) => findOverlap(left, right) ?? null));
const podsByAddress = memo(
  (pods: readonly Pod[]) =>
    new Map(
      pods.filter(isPodRunning).flatMap((pod) => podAddresses(pod).map((address) => [address, pod.metadata.name])),
    ),
);

/** Nearly every cluster has this Service, so its Pods show where addresses come from when the namespace has none. */
const CLUSTER_DNS = { namespace: "kube-system", name: "kube-dns" };

const addressesOnPodNetwork = memo((pods: readonly Pod[]) =>
  pods.filter((pod) => isPodRunning(pod) && !pod.spec.hostNetwork).flatMap(podAddresses),
);

const podAddressesInSlices = memo((slices: readonly EndpointSlice[]) =>
  slices
    .filter((slice) => managerOf(slice) === SLICE_MANAGER.kubernetes)
    .flatMap(endpointsOf)
    .flatMap(({ address, pod }) => (pod ? address : [])),
);

/** Addresses that the cluster's network plugin has really given out. */
function addressesInUse(facts: Facts, cluster: string): string[] {
  const ofPods = addressesOnPodNetwork(facts.inNamespace(cluster, "Pod").items ?? NONE);
  if (ofPods.length > 0) return ofPods;
  const own = podAddressesInSlices(facts.ofService(cluster, "EndpointSlice").items ?? NONE);
  return own.length > 0 ? own : podAddressesInSlices(facts.ofName(CLUSTER_DNS)(cluster, "EndpointSlice").items ?? NONE);
}

const rangesInUse = memo((ranges: string[]) =>
  memo((addresses: string[]) => {
    const holding = addresses.map(finderOf(ranges));
    // If every Pod is in a Node's range, the plugin follows them, and the other Nodes' ranges count too.
    return holding.length > 0 && holding.every(Boolean) ? ranges : ranges.filter((range) => holding.includes(range));
  }),
);

const declaredRanges = (facts: Facts, cluster: string) => rangesOf(facts.inCluster(cluster, "Node").items ?? NONE);

/** The Nodes' ranges that Pods are seen to use. Calico and Cilium can give out addresses from pools of their own. */
export function podRanges(facts: Facts, cluster: string): string[] {
  const declared = declaredRanges(facts, cluster);
  return declared.length > 0 ? rangesInUse(declared)(addressesInUse(facts, cluster)) : declared;
}

/** A Pod range of each cluster, where the two overlap. */
export const overlappingRanges = (facts: Facts, one: string, other: string) =>
  overlapOf(declaredRanges(facts, one))(declaredRanges(facts, other)) &&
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
  const declaredRangeOf = finderOf(declaredRanges(facts, cluster));
  return (address) => {
    const pod = pods.get(address) ?? backends.get(address);
    if (pod) return { kind: "Pod", holder: pod };
    const range = declaredRangeOf(address) && finderOf(podRanges(facts, cluster))(address);
    return range ? { kind: "Node", holder: range } : undefined;
  };
}
