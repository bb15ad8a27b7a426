import { type Finding, isInconclusive, lowersHealth } from "../findings/finding";
import type { Health, Held, Standing } from "../findings/standing";
import type { Supply } from "../flow/types";
import { feels, lacksReadyEndpoints, type Outlet, reachesNothing } from "./outlets";
import { holdWhileUnreadable } from "./reads";
import type { Timing } from "./timing";

function observedHealth(supply: Supply, starting: boolean, felt: Finding[], { awaitsFirstRead }: Timing): Health {
  if (reachesNothing(supply) && !starting) return "broken";
  if (felt.some(lowersHealth) || (supply === "terminating" && !starting)) return "degraded";
  // A list that has yet to arrive, such as that of the NetworkPolicies, may show a fault.
  return supply !== "live" || awaitsFirstRead || felt.some(isInconclusive) ? "unknown" : "healthy";
}

/**
 * Keeps an outlet's bad health while the evidence is unreadable. A broken outlet recovers only when an endpoint is seen
 * to be alive, and one with an error only when its cluster can be read again.
 */
function holdOf({ name, supply, answered }: Outlet, { past, failedReads, now }: Timing): Held | undefined {
  const before = past?.standings.get(name);
  if (!before || answered || supply === "live" || supply === "terminating") return undefined;
  const last = { held: before.held, successfulReads: before.readsWhenBroken ?? past?.successfulReads };
  if (before.health !== "broken") {
    const ownFailedReads = failedReads.filter(({ cluster }) => cluster === name);
    return before.harmed && supply === "unread" ? holdWhileUnreadable(last, ownFailedReads, now) : undefined;
  }
  // A provider that could never be read holds nothing back, because its unverified endpoints are the best evidence
  // there will be.
  const held = holdWhileUnreadable(last, failedReads, now);
  if (held) return before.readsWhenBroken ? { ...held, asOf: now } : held;
  return supply === "unread" ? (before.held ?? { asOf: now, successfulReads: new Map() }) : undefined;
}

export function standingOf(
  outlet: Outlet & Pick<Standing, "newcomer" | "starting">,
  findings: Finding[],
  timing: Timing,
): Standing {
  const { name, supply, newcomer, starting } = outlet;
  const felt = findings.filter((finding) => feels(name, finding));
  const observed = observedHealth(supply, starting, felt, timing);
  const hold = holdOf(outlet, timing);
  const held = observed === "broken" ? undefined : hold;
  return {
    supply,
    newcomer,
    starting,
    held,
    readsWhenBroken: held ? undefined : hold?.successfulReads,
    health: (held && timing.past?.standings.get(name)?.health) ?? observed,
    harmed: held !== undefined || felt.some(({ severity }) => severity === "error"),
    lacksReadySince: lacksReadyEndpoints(supply) ? timing.ages?.openedAt(`unfed ${name}`, timing.now) : undefined,
  };
}
