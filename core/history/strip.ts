import { sortBy } from "es-toolkit";
import type { FleetHistory } from "../api/types";
import type { Period } from "./period";
import { thinSeries } from "./thin";

type Point = FleetHistory["strip"][number];

export interface Affliction {
  service: string;
  beganAt: number;
  endedAt?: number;
  isError: boolean;
}

/** Counts the distinct keys that have been entered more often than left. */
class Presence {
  private readonly depths = new Map<string | number, number>();

  get size(): number {
    return this.depths.size;
  }

  move(key: string | number, by: number): void {
    const depth = (this.depths.get(key) ?? 0) + by;
    if (depth === 0) this.depths.delete(key);
    else this.depths.set(key, depth);
  }
}

const peakOf = (points: [Point, ...Point[]]) =>
  points.reduce((peak, { services, errors }) =>
    services === null
      ? peak
      : {
          at: peak.at,
          services: Math.max(peak.services ?? 0, services),
          errors: Math.max(peak.errors ?? 0, errors ?? 0),
        },
  );

/** How many services had a problem over time. One with two problems counts once, and nothing is claimed for a gap. */
export function stripOf(afflictions: Affliction[], gaps: Period[], period: Period): Point[] {
  const [all, failing, unseen] = [new Presence(), new Presence(), new Presence()];
  const edges = (from: number, to: number | undefined, move: (by: number) => void) => [
    { at: Math.max(from, period.from), move: () => move(1) },
    ...(to !== undefined && to < period.to ? [{ at: Math.max(to, from, period.from), move: () => move(-1) }] : []),
  ];
  const steps = [
    { at: period.from, move() {} },
    ...gaps.flatMap(({ from, to }, index) => edges(from, to, (by) => unseen.move(index, by))),
    ...afflictions.flatMap(({ service, beganAt, endedAt, isError }) =>
      edges(beganAt, endedAt, (by) => {
        all.move(service, by);
        if (isError) failing.move(service, by);
      }),
    ),
  ];
  const points: Point[] = [];
  for (const { at, move } of sortBy(steps, ["at"])) {
    if (at > period.to) break;
    move();
    if (points.at(-1)?.at === at) points.pop();
    const point = unseen.size > 0 ? { services: null, errors: null } : { services: all.size, errors: failing.size };
    const last = points.at(-1);
    if (last?.services !== point.services || last.errors !== point.errors) points.push({ at, ...point });
  }
  return thinSeries(points, period, peakOf, ({ services }) => services === null);
}
