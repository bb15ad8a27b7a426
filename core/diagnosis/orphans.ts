import { sortBy } from "es-toolkit";
import { isCopyFor, isWorkFor } from "../fleet/belonging";
import { HUB } from "../fleet/reader";
import { serviceTopic } from "../fleet/topics";
import { karmadaCopyName, providerOfCopy } from "../flow/copies";
import { linksFrom } from "../flow/links";
import { registeredClusters } from "../flow/members";
import type { Carried, Flow, Provider } from "../flow/types";
import { mechanismOf } from "../mechanisms";
import { clusterNames } from "../objects/clusters";
import type { Work } from "../objects/karmada";
import { ANNOTATION } from "../objects/keys";
import type { EndpointSlice } from "../objects/kubernetes";
import { named } from "../objects/meta";
import { hasReady, isFairleadCopy, readyKeys } from "../objects/slices";
import { clusterOfWork, isSuspended, manifestOf } from "../objects/works";
import { memo } from "../util/memo";

/** Works and copies that no declaration asks for any more. */
export const findOrphans = memo((flow: Flow) => {
  const { id, facts, declaration } = flow;
  const { providers, consumers, objects } = declaration;
  const deleted = objects.length === 0;
  // Without the declaration and its placement, nothing shows that an object is unwanted.
  const placementKnown = deleted || mechanismOf(flow).diagnosing.knowsPlacement(flow);
  if (!facts.ofService(HUB, id.kind).items || !placementKnown || declaration.deleting)
    return { deleted, works: [], slices: [] };

  const known = [...providers, ...clusterNames(registeredClusters(flow))];
  const [providing, consuming] = [new Set(providers), new Set(consumers)];
  const isOrphan = (cluster: string, slice: EndpointSlice) =>
    deleted || (!(consuming.has(cluster) && providing.has(providerOfCopy(id, slice, known) ?? "")) && hasReady(slice));
  const slices = [...(deleted ? [HUB] : []), ...facts.fleet.holders("EndpointSlice", serviceTopic(id)).sort()].flatMap(
    (cluster) =>
      sortBy(
        (facts.ofService(cluster, "EndpointSlice").items ?? []).filter(
          (slice) => isCopyFor(id, slice) && isOrphan(cluster, slice),
        ),
        [({ metadata }) => metadata.name],
      ).map((slice) => ({ cluster, slice })),
  );
  const carriesOrphan = (work: Work) => {
    const [cluster, name = ""] = [clusterOfWork(work), manifestOf(work, "EndpointSlice")?.metadata.name];
    // Karmada restores a copy for as long as the Work that it came from is there.
    return isSuspended(work)
      ? !providing.has(cluster) &&
          slices.some(({ slice }) => slice.metadata.name === karmadaCopyName(id, cluster, name))
      : slices.some(
          (each) => each.cluster === cluster && each.slice.metadata.name === name && !isFairleadCopy(each.slice),
        );
  };
  const works = sortBy(
    (deleted || slices.length > 0 ? (flow.works ?? []) : []).filter(
      (work) => isWorkFor(id, work) && (deleted || carriesOrphan(work)),
    ),
    [({ metadata }) => `${metadata.namespace} ${metadata.name}`],
  );
  return { deleted, works, slices };
});

/**
 * The Works that keep endpoints in use although their slice is gone from the provider, each with that slice's name. Those
 * that were dispatched come first. They are listed too, as Karmada v1.12 can leave them when the collected one goes.
 */
export function outlivedWorks(flow: Flow, provider: Provider): (Carried & { source: string })[] {
  const { cluster, verified, sources, collected = [] } = provider;
  if (!verified) return [];
  const outlived = (carried: Carried[], prefix: string) =>
    carried
      .map(({ work, slice }) => ({ work, slice, source: slice.metadata.name.slice(prefix.length) }))
      .filter(({ slice, source }) => hasReady(slice) && !named(sources, source));
  const held = outlived(collected, "");
  // An import's copies have no such annotation. They follow the control plane's slice, and so its collected Work.
  const dispatched = linksFrom(flow, provider)
    .flatMap((link) => (held.length + link.stale.length > 0 ? (link.dispatched ?? []) : []))
    .filter(({ slice }) => ANNOTATION.provisionCluster in slice.metadata.annotations);
  return [...outlived(dispatched, karmadaCopyName(flow.id, cluster, "")), ...held];
}

/** Whether those Works hold a live endpoint whose new slice Karmada has not collected, so that it would go with them. */
export function holdsOnlyCopy(flow: Flow, provider: Provider): boolean {
  const { endpoints, sources, collected = [] } = provider;
  const outlived = readyKeys(outlivedWorks(flow, provider).map(({ slice }) => slice));
  const current = readyKeys(
    collected.map(({ slice }) => slice).filter(({ metadata }) => named(sources, metadata.name)),
  );
  return endpoints.some(({ ready, key }) => ready && outlived.has(key) && !current.has(key));
}

export const isBeingDeleted = ({ metadata }: Work) => metadata.deletionTimestamp !== undefined;
