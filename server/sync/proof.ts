import { uniqBy } from "es-toolkit";
import { type FleetReader, HUB, type Read } from "@/core/fleet/reader";
import type { ServiceId } from "@/core/fleet/service-id";
import { NAMING } from "@/core/fleet/service-kinds";
import { namespaceTopic, serviceTopic } from "@/core/fleet/topics";
import { wrapReader } from "@/core/fleet/wrap-reader";
import { providerOfCopy } from "@/core/flow/copies";
import type { Work } from "@/core/objects/karmada";
import { ANNOTATION } from "@/core/objects/keys";
import type { EndpointSlice, Service } from "@/core/objects/kubernetes";
import { serviceOfSlice } from "@/core/objects/slices";
import { clusterOfWork, executionNamespace, manifestOf, workName } from "@/core/objects/works";
import { isForLackOfReads, PLANNED_KINDS, type PlannedChange, type PlanOptions } from "@/core/plan/types";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { ListedFleet } from "../fleet/listed-fleet";
import { chainQueries } from "../fleet/queries";
import { keyOf } from "../fleet/table";
import { byName, type Query } from "../kube/paths";
import { planFor } from "./planning";

const TIMEOUT_MS = 5000;
const UNPROVEN = "A removal waits, because fresh lists do not confirm it.";

export interface Verdict {
  /** As the fresh lists plan it, where they do. */
  change: PlannedChange;
  /** `unread` means that a list failed, and not that it shows something else. */
  doubt?: { reason: string; unread: boolean };
}

const usualName = ({ kind, name }: ServiceId) => NAMING[kind].servicePrefix + name;

/**
 * The Works that the deletions rest on. Each is asked for by name, because a search by label reads every Work in the
 * fleet, which can take longer than a proof may, and misses one whose label someone took off.
 */
function worksAtStake(live: ConnectedFleet, id: ServiceId, deletions: PlannedChange[]) {
  const topic = serviceTopic(id);
  const consumers = new Set(deletions.map(({ cluster }) => cluster));
  const providers = new Set(deletions.flatMap(({ provider }) => provider ?? []));
  const known = (live.store.read(HUB, "Work", topic)?.items ?? []).filter((work) => {
    const [cluster, slice] = [clusterOfWork(work), manifestOf(work, "EndpointSlice")];
    if (!consumers.has(cluster)) return providers.has(cluster);
    return !slice || providers.has(cluster) || providers.has(providerOfCopy(id, slice, live.members()) ?? "");
  });
  const queries: Query[] = [
    ...known.map(({ metadata: { namespace, name } }) => ({ namespace, fieldSelector: byName(name) })),
    // The watch may not have shown yet that Karmada wants the Service, or has collected another slice.
    ...[...consumers].map((cluster) => ({
      namespace: executionNamespace(cluster),
      fieldSelector: byName(workName("Service", id.namespace, usualName(id))),
    })),
    ...[...providers]
      .filter((cluster) => live.access(cluster).route === "none")
      .flatMap((cluster) => chainQueries(topic).map((query) => ({ ...query, namespace: executionNamespace(cluster) }))),
  ];
  return { asked: new Set(known.map(keyOf)), queries: uniqBy(queries, (query) => JSON.stringify(query)) };
}

/** The fresh lists where the deletions rest on them, and the watches for all else. */
function mergedView(live: ConnectedFleet, fresh: ListedFleet, listed: Set<string>, asked: Set<string>): FleetReader {
  const members = new Set(live.members());
  const works = (topic: string): Read<Work> => {
    const [found, watched] = [fresh.read(HUB, "Work", topic), live.read(HUB, "Work", topic)];
    if (!found.items || !watched.items) return found.items ? watched : found;
    return { items: uniqBy([...found.items, ...watched.items.filter((work) => !asked.has(keyOf(work)))], keyOf) };
  };
  return wrapReader(fresh, {
    read(cluster, kind, topic) {
      if (kind === "Work") return works(topic);
      const isWatched = (members.has(cluster) && !listed.has(cluster)) || kind === "Pod" || kind === "Node";
      return (isWatched ? live : fresh).read(cluster, kind, topic);
    },
    holders: () => [...listed],
  });
}

/** A list by name or label would miss an object of ours with an unusual one. For those, the whole namespace is listed. */
function listUnusual(live: ConnectedFleet, fresh: ListedFleet, id: ServiceId, clusters: Set<string>): void {
  const isUnusual = (object: Service | EndpointSlice) =>
    ANNOTATION.owner in object.metadata.annotations &&
    (object.kind === "Service" ? object.metadata.name : serviceOfSlice(object)) !== usualName(id);
  for (const cluster of clusters)
    for (const kind of PLANNED_KINDS)
      if (live.store.read(cluster, kind, serviceTopic(id))?.items?.some(isUnusual))
        fresh.read(cluster, kind, namespaceTopic(id.namespace));
}

/**
 * A watch can lag or fall silent, so a deletion is made only if a plan from fresh lists asks for it too. A provider is
 * listed only where its slices are the evidence, so one that hangs delays neither its own drain nor anything else.
 */
export async function proveDeletions(
  live: ConnectedFleet,
  id: ServiceId,
  deletions: PlannedChange[],
  options: () => PlanOptions,
): Promise<Verdict[]> {
  const listed = new Set(deletions.flatMap(({ cluster, provenIn = cluster }) => [cluster, provenIn]));
  const { asked, queries } = worksAtStake(live, id, deletions);
  const fresh = new ListedFleet(live.routes, { breadth: "service", timeoutMs: TIMEOUT_MS, workQueries: queries });
  const reader = mergedView(live, fresh, listed, asked);
  try {
    await fresh.settle(() => listUnusual(live, fresh, id, listed));
    const { plan } = await fresh.settle(() => planFor(reader, id, Date.now(), options()));
    const unread =
      plan.holds.find((hold) => isForLackOfReads(hold) && (!hold.cluster || listed.has(hold.cluster)))?.reason ??
      reader.read(HUB, "Work", serviceTopic(id)).unknown?.message;
    return deletions.map((change) => {
      const { cluster, kind, name, via } = change;
      const same = plan.changes.find(
        (each) =>
          each.action === "delete" &&
          each.cluster === cluster &&
          each.kind === kind &&
          each.name === name &&
          each.via === via,
      );
      if (same && !same.waits) return { change: same };
      const why = unread
        ? `One of them failed. ${unread}`
        : `The watches show that ${kind} ${name} should go, and the lists do not.`;
      return { change, doubt: { reason: `${UNPROVEN} ${why}`, unread: unread !== undefined } };
    });
  } finally {
    fresh.close();
  }
}
