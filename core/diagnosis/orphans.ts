import { sortBy } from "es-toolkit";
import { isCopyFor, isWorkFor } from "../fleet/belonging";
import { HUB } from "../fleet/reader";
import { serviceTopic } from "../fleet/topics";
import { providerOfCopy } from "../flow/copies";
import { registeredClusters } from "../flow/members";
import type { Flow } from "../flow/types";
import { mechanismOf } from "../mechanisms";
import { clusterNames } from "../objects/clusters";
import type { EndpointSlice } from "../objects/kubernetes";
import { hasReady } from "../objects/slices";

/** Works and copies that no declaration asks for any more. */
export function findOrphans(flow: Flow) {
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
  const works = sortBy(
    (deleted ? (flow.works ?? []) : []).filter((work) => isWorkFor(id, work)),
    [({ metadata }) => `${metadata.namespace} ${metadata.name}`],
  );
  return { deleted, works, slices };
}
