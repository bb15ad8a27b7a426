import type { FleetReader, Unknown } from "../fleet/reader";
import { msg } from "../language/text";
import { planCopies } from "./copies";
import type { PlanContext, PlannedChange } from "./types";

export const CUT_OFF: Unknown = { why: "unreachable", message: msg("The engine's Lease cannot be renewed.") };

const isDirect = (fleet: FleetReader, cluster = "") => fleet.access(cluster).route === "context";

/** A copy's content follows from its source, and each update is conditional. So a second engine could do no harm. */
export const isAllowedInOutage = (fleet: FleetReader, { action, kind, via, cluster, provider }: PlannedChange) =>
  action === "update" &&
  kind === "EndpointSlice" &&
  via === "direct" &&
  isDirect(fleet, cluster) &&
  isDirect(fleet, provider);

/** While the control plane cannot be reached, the copies follow their sources, by the declaration as it was last read. */
export function planThroughOutage(context: PlanContext): void {
  const { flow, plan } = context;
  const { fleet } = flow.facts;
  for (const consumer of flow.consumers)
    if (isDirect(fleet, consumer.cluster) && !consumer.unreadable) planCopies(context, consumer);
  plan.changes = plan.changes.filter((change) => !change.waits && isAllowedInOutage(fleet, change));
}
