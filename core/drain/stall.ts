import type { Facts } from "../fleet/facts";
import { HUB } from "../fleet/reader";
import { PART_LEASES_TOPIC } from "../fleet/topics";
import { controllerLease } from "../flow/controller";
import { engineStatus } from "../flow/engine-status";
import type { Flow } from "../flow/types";
import { msg, type Text } from "../language/text";
import { SCHEDULER_LEASE } from "../objects/keys";
import { isLeaseHeld, newestLease } from "../objects/leases";

function isSchedulerDown({ fleet, now }: Facts): boolean {
  const leases = fleet.read(HUB, "Lease", PART_LEASES_TOPIC).items ?? [];
  const lease = newestLease(leases.filter(({ metadata }) => metadata.name === SCHEDULER_LEASE));
  return lease !== undefined && !isLeaseHeld(lease, now);
}

/** Why a change of providers would not reach the consumers now. `facts` must be current, as Leases expire. */
export function whyStalled(flow: Flow, facts = flow.facts): Text | undefined {
  const { accepted, optedIn } = flow.declaration;
  const { lease, held } = controllerLease(facts);
  const down = (part: string) => msg("{part} is down, so this cannot take effect yet.", { part });
  if (accepted && lease && !held) return down("karmada-controller-manager");
  if (flow.id.kind === "ServiceImport" && isSchedulerDown(facts)) return down("karmada-scheduler");
  const needsEngine = flow.consumers.some(
    ({ slices = [] }) => (optedIn && !accepted) || slices.some(({ writer }) => writer === "fairlead"),
  );
  return needsEngine && engineStatus({ ...flow, facts }).running === false
    ? msg("No sync engine is running, so Fairlead's copies cannot follow yet.")
    : undefined;
}
