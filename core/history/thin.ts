import { uniq } from "es-toolkit";
import type { Moment } from "../api/types";
import { groupBy } from "../util/collections";
import type { Period } from "./period";

/** About one for every three pixels of a chart. */
const BUCKETS = 300;

/**
 * Thins a series of steps so that no fault is lost. Of many points that lie close together, it keeps their worst, the
 * first that is not known, and the last, which is the one that goes on holding.
 */
export function thinSeries<Point extends { at: number }>(
  points: Point[],
  { from, to }: Period,
  worstOf: (points: [Point, ...Point[]]) => Point,
  isUnknown: (point: Point) => boolean,
): Point[] {
  if (points.length <= 2 * BUCKETS) return points;
  const buckets = groupBy(points, ({ at }) => Math.floor(((at - from) * BUCKETS) / (to - from + 1)));
  return [...buckets.values()].flatMap((close) =>
    close.length <= 3
      ? close
      : uniq([worstOf(close), close.find(isUnknown) ?? [], close.at(-1) ?? []].flat() as Point[]),
  );
}

/** Routine entries give way first, down to half of the room, so that a rolling update cannot push out an outage. */
export function trimMoments(moments: Moment[], limit: number): Moment[] {
  if (moments.length <= limit) return moments;
  const routine = moments.filter(({ state }) => state === "waiting");
  const dropped = new Set(routine.slice(0, Math.max(0, Math.min(moments.length - limit, routine.length - limit / 2))));
  return moments.filter((moment) => !dropped.has(moment)).slice(-limit);
}
