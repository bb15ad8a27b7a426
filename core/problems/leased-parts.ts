import type { KarmadaPart } from "../api/types";
import { inObject } from "../findings/evidence";
import { HUB, latest, type Read } from "../fleet/reader";
import { PART_LEASES_TOPIC, singletonTopic } from "../fleet/topics";
import { msg } from "../language/text";
import { sentences } from "../language/words";
import { AGENT_LEASE_PREFIX, CLUSTER_LEASE_NAMESPACE, CONTROLLER_LEASE, SCHEDULER_LEASE } from "../objects/keys";
import type { Lease } from "../objects/kubernetes";
import { isLeaseHeld, newestLease, renewedAt } from "../objects/leases";
import { showCommand } from "../report/commands";
import { groupBy } from "../util/collections";
import { isoTime } from "../util/time";
import type { Survey } from "./survey";

/** How long before the rest of a snapshot its Leases may have been saved. */
const GATHERING_MS = 5 * 60_000;

const NO_LEASE = msg(
  "Fairlead sees no Lease of it. Leader election may be off, or Fairlead may lack the right to list leases in all namespaces.",
);

type Verdict = Omit<KarmadaPart, "part" | "cluster">;

/** `readAt` is the earliest time at which the Lease can have been read. */
function judge({ fleet, now }: Survey, { unknown }: Read<Lease>, lease: Lease | undefined, readAt: number): Verdict {
  if (!lease) return { status: "unknown", evidence: unknown?.message ?? NO_LEASE };
  const name = `${lease.metadata.namespace}/${lease.metadata.name}`;
  const command = showCommand(fleet, inObject(HUB, lease, "spec.renewTime"));
  // A part that was down stays down while its Lease cannot be read.
  if (!isLeaseHeld(lease, unknown ? (unknown.since ?? 0) : readAt)) {
    const lapsed = msg("Nobody renews its Lease {name}.", { name });
    const evidence = unknown ? sentences(msg("Last seen: {summary}", { summary: lapsed }), unknown.message) : lapsed;
    return { status: "down", evidence, command, since: isoTime(renewedAt(lease)) };
  }
  if (unknown) return { status: "unknown", evidence: unknown.message, command };
  return isLeaseHeld(lease, now)
    ? { status: "up", evidence: msg("It renews its Lease {name}.", { name }), command }
    : {
        status: "unknown",
        evidence: msg("Its Lease {name} has expired, but may have been saved before the rest of the snapshot.", {
          name,
        }),
        command,
      };
}

function ownerOf({ metadata: { namespace, name } }: Lease): string {
  return namespace === CLUSTER_LEASE_NAMESPACE ? AGENT_LEASE_PREFIX + name : name;
}

/** The controller manager, the scheduler and the agents, each judged by the Lease of its own that was renewed last. */
export function leasedParts(survey: Survey) {
  const { fleet, now, clusters } = survey;
  const ofManager = fleet.read(HUB, "Lease", singletonTopic(CONTROLLER_LEASE));
  const ofOthers = fleet.read(HUB, "Lease", PART_LEASES_TOPIC);
  const leases = [...(latest(ofManager) ?? []), ...(latest(ofOthers) ?? [])];
  const readAt =
    fleet.access(HUB).route === "snapshot"
      ? Math.min(now, Math.max(now - GATHERING_MS, renewedAt(newestLease(leases)) ?? 0))
      : now;
  const byOwner = groupBy(leases, ownerOf);
  const leaseOf = (owner: string) => newestLease(byOwner.get(owner) ?? []);
  const managerLease = leaseOf(CONTROLLER_LEASE);
  const manager: KarmadaPart = { part: "controller-manager", ...judge(survey, ofManager, managerLease, readAt) };
  const scheduler: KarmadaPart = { part: "scheduler", ...judge(survey, ofOthers, leaseOf(SCHEDULER_LEASE), readAt) };
  const agents = clusters
    .filter(({ mode }) => mode === "Pull")
    .map(
      ({ name }): KarmadaPart => ({
        part: "agent",
        cluster: name,
        ...judge(survey, ofOthers, leaseOf(AGENT_LEASE_PREFIX + name), readAt),
      }),
    );
  return { manager, managerLease, scheduler, agents };
}
