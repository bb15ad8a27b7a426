import { factsOf } from "@/core/fleet/facts";
import type { FleetReader } from "@/core/fleet/reader";
import { namespaceTopic, parseTopic } from "@/core/fleet/topics";
import { trace } from "@/core/flow/trace";
import { isFairleadCopy, serviceOfSlice } from "@/core/objects/slices";
import { planSync } from "@/core/plan/plan";
import type { Change, PlanOptions } from "@/core/plan/types";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { ListedFleet } from "../fleet/listed-fleet";

export function planFor(fleet: FleetReader, topic: string, now: number, options: PlanOptions) {
  const flow = trace(factsOf(fleet, { kind: "MultiClusterService", ...parseTopic(topic) }, now));
  return { flow, plan: planSync(flow, options) };
}

/**
 * A watch can lag or fall silent, so a deletion needs more: the same verdict from lists made just now.
 * Only the clusters that it concerns are asked, so that one which hangs holds up no other's deletions.
 */
export async function provenDeletions(
  live: ConnectedFleet,
  topic: string,
  deletions: Change[],
  options: () => PlanOptions,
): Promise<Change[]> {
  const concerned = new Set(deletions.flatMap(({ cluster, provider }) => [cluster, provider]));
  const fresh = new ListedFleet(live.routes, { breadth: "service", timeoutMs: 5000 });
  const members = new Set(live.members());
  const reader: FleetReader = {
    controlPlane: fresh.controlPlane,
    members: () => fresh.members(),
    access: (cluster) => fresh.access(cluster),
    read: (cluster, kind, key) =>
      ((members.has(cluster) && !concerned.has(cluster)) || kind === "Pod" || kind === "Node" ? live : fresh).read(
        cluster,
        kind,
        key,
      ),
    holders: () => [...concerned].filter((cluster) => cluster !== undefined),
  };
  const { namespace, name: service } = parseTopic(topic);
  // A list by label would miss a copy whose label someone changed, and so never confirm its removal.
  const relabelled = [...concerned]
    .filter((cluster) => cluster !== undefined)
    .filter((cluster) =>
      live.store
        .read(cluster, "EndpointSlice", topic)
        ?.items?.some((slice) => isFairleadCopy(slice) && serviceOfSlice(slice) !== service),
    );
  try {
    await fresh.settle(() =>
      relabelled.map((cluster) => fresh.read(cluster, "EndpointSlice", namespaceTopic(namespace))),
    );
    const { plan } = await fresh.settle(() => planFor(reader, topic, Date.now(), options()));
    const pending = plan.changes.filter(({ cluster }) => cluster === deletions[0]?.cluster);
    // Additions go before removals, also those that only the fresh lists show.
    if (pending.some(({ action, kind }) => action !== "delete" && kind === "EndpointSlice")) return [];
    return pending.filter(
      ({ action, kind, name }) =>
        action === "delete" && deletions.some((each) => each.kind === kind && each.name === name),
    );
  } finally {
    fresh.close();
  }
}
