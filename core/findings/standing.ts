import type { Supply } from "../flow/types";
import type { Kind } from "../objects/kinds";

/** The worst first. */
export const HEALTHS = ["broken", "degraded", "unknown", "healthy"] as const;

export type Health = (typeof HEALTHS)[number];

export const isWorse = (one: Health, other: Health) => HEALTHS.indexOf(one) < HEALTHS.indexOf(other);

export const worstOf = (healths: Health[]) => HEALTHS.find((health) => healths.includes(health)) ?? "healthy";

/** The clusters in which one diagnosis could read each kind. */
export type SuccessfulReads = ReadonlyMap<Kind, ReadonlySet<string>>;

/** A verdict that is kept because what showed it can no longer be read. */
export interface Held {
  /** When it was last known to be true. */
  asOf: number;
  /** What must be read again before it can end. */
  successfulReads: SuccessfulReads;
}

/** How one outlet fares. */
export interface Standing {
  health: Health;
  supply: Supply;
  /** It was declared within the grace period, and has had no endpoint yet. */
  newcomer: boolean;
  /** It has no endpoint, and is given time to get one. */
  starting: boolean;
  /** An error affects it, and not only a warning. */
  harmed: boolean;
  /** Since when it has had no ready endpoint that may be alive. */
  lacksReadySince?: number;
  /** Set while its health cannot be checked, and is kept from the last time that it could. */
  held?: Held;
  /** Set where it was broken before a cluster became unreadable, and still is. These reads succeeded back then. */
  readsWhenBroken?: SuccessfulReads;
}
