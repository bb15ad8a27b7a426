import type { Finding } from "../findings/finding";
import type { Health, Standing, SuccessfulReads } from "../findings/standing";
import type { Ageing } from "../flow/ages";
import type { FailedRead } from "./reads";

/** How long two clusters' watches may take to catch up with each other. With the time to tell it, a loss shows in 2 s. */
export const CATCH_UP_MS = 1500;

/** What one diagnosis hands to the next. */
export interface Past {
  health: Health;
  findings: Finding[];
  /** By outlet. */
  standings: ReadonlyMap<string, Standing>;
  /** Kept only while there is a fault to hold. */
  successfulReads?: SuccessfulReads;
}

/** What a live fleet adds to a diagnosis. A snapshot has none of it. */
export interface Watch {
  graceMs: number;
  ages: Ageing;
  past?: Past;
}

/** All that the rules of time go by. */
export interface Timing extends Partial<Watch> {
  now: number;
  failedReads: readonly FailedRead[];
}
