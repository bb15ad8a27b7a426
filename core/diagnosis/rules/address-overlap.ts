import { inSlices } from "../../findings/evidence";
import { draft, type Evidence, type Rule } from "../../findings/finding";
import { localClaims, overlappingRanges } from "../../flow/overlap";
import type { Consumer, Flow, Provider } from "../../flow/types";

interface Overlap {
  clash: "own-range" | "own-pod" | "ranges" | "providers";
  provider: string;
  theirs: string;
  other: string;
  evidence: Evidence;
}

const inNodes = (cluster: string): Evidence => ({ cluster, kind: "Node", field: "spec.podCIDRs" });

function withConsumer({ facts, id }: Flow, { cluster }: Consumer, remote: Provider[]): Overlap | undefined {
  const claimOf = localClaims(facts, cluster);
  for (const { cluster: provider, endpoints } of remote) {
    for (const { address } of endpoints) {
      const claim = claimOf(address);
      if (claim?.kind === "Node")
        return { theirs: address, provider, clash: "own-range", other: claim.holder, evidence: inNodes(cluster) };
      if (claim)
        return {
          theirs: address,
          provider,
          clash: "own-pod",
          other: claim.holder,
          evidence: { cluster, kind: "Pod", namespace: id.namespace, name: claim.holder, field: "status.podIP" },
        };
    }
  }
  for (const { cluster: provider } of remote.filter(({ endpoints }) => endpoints.some(({ pod }) => pod))) {
    const [theirs, own] = overlappingRanges(facts, provider, cluster) ?? [];
    if (theirs && own) return { theirs, provider, clash: "ranges", other: own, evidence: inNodes(cluster) };
  }
  return undefined;
}

/** Hand-written slices may rightly name one outside host in two clusters, so only Pods count. */
function amongProviders(flow: Flow, remote: Provider[]): Overlap | undefined {
  const owners = new Map<string, string>();
  for (const { cluster: provider, endpoints } of remote) {
    for (const { address } of endpoints.filter(({ pod }) => pod)) {
      const other = owners.get(address);
      if (other)
        return {
          theirs: address,
          provider,
          clash: "providers",
          other,
          evidence: inSlices(flow, provider, "endpoints[].addresses"),
        };
      owners.set(address, provider);
    }
  }
  return undefined;
}

const addressOverlap: Rule = (flow) => {
  const anyShared = amongProviders(flow, flow.providers) !== undefined;
  return flow.consumers.flatMap((consumer) => {
    const { cluster } = consumer;
    const remote = flow.providers.filter((provider) => provider.cluster !== cluster && provider.endpoints.length > 0);
    const overlap =
      remote.length > 0
        ? (withConsumer(flow, consumer, remote) ?? (anyShared ? amongProviders(flow, remote) : undefined))
        : undefined;
    if (!overlap) return [];
    const { evidence, ...args } = overlap;
    return draft(
      "address-overlap",
      { cluster, ...args },
      { cluster, consumers: [cluster], providers: [args.provider], evidence },
    );
  });
};

export const OVERLAP_RULES: Rule[] = [addressOverlap];
