import { factsOf } from "@/core/fleet/facts";
import type { FleetReader } from "@/core/fleet/reader";
import type { ServiceId } from "@/core/fleet/service-id";
import { NAMING } from "@/core/fleet/service-kinds";
import { namespaceTopic, serviceTopic } from "@/core/fleet/topics";
import { wrapReader } from "@/core/fleet/wrap-reader";
import { ANNOTATION } from "@/core/objects/keys";
import type { EndpointSlice, Service } from "@/core/objects/kubernetes";
import { serviceOfSlice } from "@/core/objects/slices";
import { planSync } from "@/core/plan/plan";
import type { PlannedChange, PlanOptions } from "@/core/plan/types";
import { trace } from "@/core/trace/trace";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { ListedFleet } from "../fleet/listed-fleet";

export function planFor(fleet: FleetReader, id: ServiceId, now: number, options: PlanOptions) {
  const flow = trace(factsOf(fleet, id, now));
  return { flow, plan: planSync(flow, options) };
}

/**
 * A watch can lag or fall silent, so a deletion is made only if a plan from fresh lists asks for it too.
 * Only the clusters that it concerns are listed, so that a cluster that hangs does not delay deletions in others.
 */
export async function provenDeletions(
  live: ConnectedFleet,
  id: ServiceId,
  deletions: PlannedChange[],
  options: () => PlanOptions,
): Promise<PlannedChange[]> {
  const concerned = new Set(deletions.flatMap(({ cluster, provider }) => [cluster, provider]));
  const fresh = new ListedFleet(live.routes, { breadth: "service", timeoutMs: 5000 });
  const members = new Set(live.members());
  const reader = wrapReader(fresh, {
    read: (cluster, kind, key) =>
      ((members.has(cluster) && !concerned.has(cluster)) || kind === "Pod" || kind === "Node" ? live : fresh).read(
        cluster,
        kind,
        key,
      ),
    holders: () => [...concerned].filter((cluster) => cluster !== undefined),
  });
  // A list by name or label would miss an object of ours with an unusual name or label, and so never confirm its
  // removal. For those, the whole namespace is listed.
  const usual = NAMING[id.kind].servicePrefix + id.name;
  const isUnusual = (object: Service | EndpointSlice) =>
    ANNOTATION.owner in object.metadata.annotations &&
    (object.kind === "Service" ? object.metadata.name : serviceOfSlice(object)) !== usual;
  const wide = [...concerned]
    .filter((cluster) => cluster !== undefined)
    .flatMap((cluster) =>
      (["Service", "EndpointSlice"] as const)
        .filter((kind) => live.store.read(cluster, kind, serviceTopic(id))?.items?.some(isUnusual))
        .map((kind) => ({ cluster, kind })),
    );
  try {
    await fresh.settle(() => wide.map(({ cluster, kind }) => fresh.read(cluster, kind, namespaceTopic(id.namespace))));
    const { plan } = await fresh.settle(() => planFor(reader, id, Date.now(), options()));
    const pending = plan.changes.filter(({ cluster }) => cluster === deletions[0]?.cluster);
    // Additions go before removals, even an addition that only the fresh lists show.
    if (pending.some(({ action, kind }) => action !== "delete" && kind === "EndpointSlice")) return [];
    return pending.filter(
      ({ action, kind, name }) =>
        action === "delete" && deletions.some((each) => each.kind === kind && each.name === name),
    );
  } finally {
    fresh.close();
  }
}
