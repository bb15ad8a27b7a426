import type { Finding } from "../findings/finding";
import type { Health, Standing, SuccessfulReads } from "../findings/standing";
import type { Ageing } from "../flow/ages";
import type { FailedRead } from "./reads";

/**
 * How far the watches of two clusters may lag behind each other. It is short enough for a real loss to show within 2 s.
 */
export const CATCH_UP_MS = 1500;

/** What one diagnosis hands to the next. */
export interface Past {
  health: Health;
  findings: Finding[];
  /** By outlet. */
  standings: ReadonlyMap<string, Standing>;
  /** Kept only while there is a fault to hold. */
  successfulReads?: SuccessfulReads;
  /** Something that the service needs has been loading ever since the service was found. */
  awaitsFirstRead?: boolean;
}

/** What a live fleet adds to a diagnosis. A snapshot has none of it. */
export interface Watch {
  graceMs: number;
  ages: Ageing;
  /** Since when everything could be read. The age of a gap that is older may be a guess. */
  watchedSince?: number;
  past?: Past;
}

/** The inputs of the rules that depend on time, such as the grace period. */
export interface Timing extends Partial<Watch> {
  now: number;
  failedReads: readonly FailedRead[];
  awaitsFirstRead?: boolean;
}
