import { observing } from "../fleet/observing";
import type { FleetReader, Unknown } from "../fleet/reader";
import type { Kind } from "../objects/kinds";
import { getOrCreate } from "../util/collections";

/** The clusters in which one diagnosis could read each kind. */
export type Sight = ReadonlyMap<Kind, ReadonlySet<string>>;

/** A verdict that is kept because what showed it can no longer be read. */
export interface Held {
  /** When it was last known to be true. */
  asOf: number;
  /** What must be read again before it can end. */
  sight: Sight;
}

export interface BlindSpot {
  cluster: string;
  kind: Kind;
  unknown: Unknown;
}

/** Runs `compute`, and tells what it could and could not read. */
export function withSight<T>(fleet: FleetReader, compute: (reader: FleetReader) => T) {
  let open: { sight: Map<Kind, Set<string>>; blindSpots: BlindSpot[] } | undefined = {
    sight: new Map(),
    blindSpots: [],
  };
  const noted = open;
  const result = compute(
    observing(fleet, (cluster, kind, _topic, unknown) => {
      if (!open || cluster === undefined) return;
      if (unknown) open.blindSpots.push({ cluster, kind, unknown });
      else getOrCreate(open.sight, kind, () => new Set()).add(cluster);
    }),
  );
  // A report reads on through the same reader, which is no part of the diagnosis.
  open = undefined;
  return { result, ...noted };
}

/** Holds a verdict while something that it rested on is out of sight. Undefined once all of that can be read. */
export function holdOver(
  before: { held?: Held; sight?: Sight },
  blindSpots: readonly BlindSpot[],
  now: number,
): Held | undefined {
  const sight = before.held?.sight ?? before.sight;
  const lost = blindSpots.filter(({ cluster, kind }) => sight?.get(kind)?.has(cluster));
  if (!sight || lost.length === 0) return undefined;
  return before.held ?? { sight, asOf: Math.min(...lost.map(({ unknown }) => unknown.since ?? now)) };
}
