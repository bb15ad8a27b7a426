import { atMember, inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { freezeOf, hasCurrentWorks } from "../../findings/freeze";
import { isCopyFor } from "../../fleet/belonging";
import { HUB } from "../../fleet/reader";
import { reportedReadyReplicas } from "../../flow/backends";
import { karmadaCopyName, providerOfCopy } from "../../flow/copies";
import { registeredClusters } from "../../flow/members";
import type { Flow, Provider, Supply } from "../../flow/types";
import { clusterNames, isKnownNotReady } from "../../objects/clusters";
import { changedAt } from "../../objects/meta";
import { readyBeyond, readyEndpoints, readyKeys } from "../../objects/slices";
import { sortedUnique } from "../../util/collections";
import { memo } from "../../util/memo";
import type { OutsideUser } from "../mechanism";

// An ingress provider reads the control plane's slices, so those are compared with the providers' own.

function copiesFrom(flow: Flow, cluster: string) {
  const { id, facts, declaration } = flow;
  const clusters = [cluster, ...declaration.providers, ...clusterNames(registeredClusters(flow))];
  return facts
    .ofService(HUB, "EndpointSlice")
    .items?.filter((slice) => isCopyFor(id, slice) && providerOfCopy(id, slice, clusters) === cluster);
}

export const controlPlaneAsUser = (flow: Flow): OutsideUser => ({
  name: flow.facts.fleet.controlPlane,
  endpointsOf(cluster) {
    const copies = copiesFrom(flow, cluster);
    return copies ? readyEndpoints(copies).length : null;
  },
});

function compare(flow: Flow, provider: Provider) {
  const copies = copiesFrom(flow, provider.cluster) ?? [];
  const held = readyKeys(copies);
  const { verified, endpoints, sources = [] } = provider;
  const dead = verified ? readyBeyond(copies, readyKeys(sources)) : [];
  return {
    provider,
    copies,
    dead,
    missing: verified ? endpoints.filter(({ ready, key }) => ready && !held.has(key)) : [],
    live: verified ? held.size - dead.length : 0,
    unverified: verified ? 0 : readyEndpoints(copies).length,
  };
}

/** For each provider, what the control plane holds of it. Undefined where its slices were not read. */
export const collectionOf = memo(
  (flow: Flow) => flow.facts.ofService(HUB, "EndpointSlice").items && flow.providers.map((each) => compare(flow, each)),
);

export function collectedSupply(flow: Flow): Supply | undefined {
  const collection = collectionOf(flow);
  if (!collection || collection.length === 0) return undefined;
  if (collection.some(({ live }) => live > 0)) return "live";
  const unsure = collection.filter(({ unverified }) => unverified > 0);
  if (unsure.some(({ provider: { record } }) => !isKnownNotReady(record))) return "unverified";
  return unsure.length > 0 ? "doubted" : "none";
}

export const collectionFaults: Rule = (flow) =>
  (collectionOf(flow) ?? []).flatMap(({ provider, copies, dead, missing }) => {
    const { cluster } = provider;
    const hidden = !provider.verified && copies.length === 0 && reportedReadyReplicas(flow, cluster) > 0;
    if (dead.length + missing.length === 0 && !hidden) return [];
    const prefix = karmadaCopyName(flow.id, cluster, "");
    const details = {
      ...atMember(flow, cluster),
      syncCanCure: false,
      since:
        dead.length > 0 || hidden ? undefined : Math.min(...missing.map(({ slice }) => changedAt(slice) ?? -Infinity)),
      gaps: [...dead, ...missing].map(({ key }) => `${cluster} ${key}`),
      slices: sortedUnique([
        ...dead.map(({ slice }) => slice.metadata.name.slice(prefix.length)),
        ...missing.map(({ slice }) => slice.metadata.name),
      ]),
      evidence: inSlices(flow, HUB, "endpoints", flow.declaration.consumerServiceName),
    };
    // With current Works, the collection runs, and only the slices that are made from them lag.
    const freeze = hasCurrentWorks(provider) ? undefined : freezeOf(flow, provider, false);
    return copies.length === 0
      ? draft("slices-not-collected", { cluster, freeze }, details)
      : draft(
          "slices-stale",
          { cluster, stage: "collected", dead: dead.length, missing: missing.length, freeze },
          details,
        );
  });
