import type { Held, SuccessfulReads } from "../findings/standing";
import { observing } from "../fleet/observing";
import type { FleetReader, Unknown } from "../fleet/reader";
import type { Kind } from "../objects/kinds";
import { getOrCreate } from "../util/collections";

export interface FailedRead {
  cluster: string;
  kind: Kind;
  unknown: Unknown;
}

/** Runs `compute`, and tells what it could and could not read. */
export function recordingReads<T>(fleet: FleetReader, compute: (reader: FleetReader) => T) {
  let open: { successfulReads: Map<Kind, Set<string>>; failedReads: FailedRead[] } | undefined = {
    successfulReads: new Map(),
    failedReads: [],
  };
  const noted = open;
  const result = compute(
    observing(fleet, (cluster, kind, _topic, unknown) => {
      if (!open || cluster === undefined) return;
      if (unknown) open.failedReads.push({ cluster, kind, unknown });
      else getOrCreate(open.successfulReads, kind, () => new Set()).add(cluster);
    }),
  );
  // The report reads more through the same reader later. Those reads must not count as the diagnosis's.
  open = undefined;
  return { result, ...noted };
}

/**
 * Keeps a verdict while anything that it was based on cannot be read. Returns undefined once all of that can be read.
 */
export function holdWhileUnreadable(
  before: { held?: Held; successfulReads?: SuccessfulReads },
  failedReads: readonly FailedRead[],
  now: number,
): Held | undefined {
  const successfulReads = before.held?.successfulReads ?? before.successfulReads;
  const lost = failedReads.filter(({ cluster, kind }) => successfulReads?.get(kind)?.has(cluster));
  if (!successfulReads || lost.length === 0) return undefined;
  return before.held ?? { successfulReads, asOf: Math.min(...lost.map(({ unknown }) => unknown.since ?? now)) };
}
