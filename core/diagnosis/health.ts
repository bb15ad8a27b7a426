import type { Supply } from "../flow/types";
import { type Finding, stands } from "./finding";
import { feels, isStarved, isUnfed, type Outlet } from "./outlets";
import { type Held, holdOver, type Sight } from "./sight";
import type { Timing } from "./timing";

/** The worst first. */
export const HEALTHS = ["broken", "degraded", "unknown", "healthy"] as const;
export type Health = (typeof HEALTHS)[number];

export const isWorse = (one: Health, other: Health) => HEALTHS.indexOf(one) < HEALTHS.indexOf(other);

export const worstOf = (healths: Health[]) => HEALTHS.find((health) => healths.includes(health)) ?? "healthy";

/** How one outlet fares. */
export interface Standing {
  health: Health;
  supply: Supply;
  /** It is younger than the grace, and has had no endpoint yet. */
  newcomer: boolean;
  /** It has no endpoint, and is given time to get one. */
  starting: boolean;
  /** An error touches it, and not merely a warning. */
  harmed: boolean;
  /** Since when it has had no ready endpoint that may be alive. */
  unfedSince?: number;
  /** Its health is what it was when it could last be told. */
  held?: Held;
  /** It is seen to be broken, and was so before a cluster dropped out of sight. This is what could be read then. */
  fullerSight?: Sight;
}

function healthInSight(supply: Supply, starting: boolean, felt: Finding[]): Health {
  if (isStarved(supply) && !starting) return "broken";
  if (felt.some(stands) || (supply === "terminating" && !starting)) return "degraded";
  return supply !== "live" || felt.some(({ code }) => code === "cluster-unreadable") ? "unknown" : "healthy";
}

/** A broken outlet recovers when an endpoint is seen to be alive, and a harmed one when it is read. */
function holdOf({ name, supply }: Outlet, { past, blindSpots, now }: Timing): Held | undefined {
  const before = past?.standings.get(name);
  if (!before || supply === "live" || supply === "terminating") return undefined;
  const last = { held: before.held, sight: before.fullerSight ?? past?.sight };
  if (before.health !== "broken") {
    const ownBlindSpots = blindSpots.filter(({ cluster }) => cluster === name);
    return before.harmed && supply === "unread" ? holdOver(last, ownBlindSpots, now) : undefined;
  }
  // Unverified endpoints of a provider that never could be read are all the evidence that there will be.
  const held = holdOver(last, blindSpots, now);
  if (held) return before.fullerSight ? { ...held, asOf: now } : held;
  return supply === "unread" ? (before.held ?? { asOf: now, sight: new Map() }) : undefined;
}

export function standingOf(
  outlet: Outlet & Pick<Standing, "newcomer" | "starting">,
  findings: Finding[],
  timing: Timing,
): Standing {
  const { name, supply, newcomer, starting } = outlet;
  const felt = findings.filter((finding) => feels(name, finding));
  const inSight = healthInSight(supply, starting, felt);
  const hold = holdOf(outlet, timing);
  const held = inSight === "broken" ? undefined : hold;
  return {
    supply,
    newcomer,
    starting,
    held,
    fullerSight: held ? undefined : hold?.sight,
    health: (held && timing.past?.standings.get(name)?.health) ?? inSight,
    harmed: held !== undefined || felt.some(({ severity }) => severity === "error"),
    unfedSince: isUnfed(supply) ? timing.ages?.openedAt(`unfed ${name}`, timing.now) : undefined,
  };
}
