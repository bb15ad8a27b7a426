import { sortBy, uniqBy } from "es-toolkit";
import type { Gap, History } from "../api/types";
import { type Finding, isOfWholeCluster } from "../findings/finding";
import { type DiffOf, type KeptChange, lastChanges, leadUpTo } from "./changes";
import { readyMoments, type TimedCounts } from "./counts";
import type { Period } from "./period";
import type { Turn } from "./turns";

export type Alarm = Pick<Finding, "code" | "cluster">;

/** What is known of one service in a stretch of time. */
export interface Surroundings {
  changes: KeptChange[];
  /** Of its own clusters, and of the control plane. */
  turns: Turn[];
  counts: TimedCounts[];
  diffOf: DiffOf;
}

const MOST = 3;

/** Dates a root cause, and lists what changed just before it began. */
export function onsetOf(
  { code, cluster }: Alarm,
  { at, atLeast }: { at: number; atLeast: boolean },
  gaps: Gap[],
  surroundings: (period: Period) => Surroundings,
): History["onsets"][number] {
  // One that was first seen after a gap began at any time in it. A run sees services a little before the gap ends.
  const gap = atLeast ? gaps.findLast(({ from }) => from <= at) : undefined;
  const period = leadUpTo(gap?.from ?? at, at);
  const { changes, turns, counts, diffOf } = surroundings(period);
  const falls = uniqBy(
    readyMoments(counts)
      .filter(({ fell }) => fell)
      .reverse(),
    (each) => each.cluster,
  );
  // That a cluster went is the finding itself, and not what led to it.
  const isItself = (turn: Turn) => isOfWholeCluster({ code }) && turn.cluster === cluster;
  // A feature gate shows only by its effects, so the time of its turn is not when it was switched.
  const dated = turns.filter((turn) => !isItself(turn) && turn.aspect !== "feature-gate");
  const seen = [...dated, ...falls].map(({ at, text }) => ({ at, text }));
  const edits = lastChanges(changes, diffOf);
  // The last edit is the likeliest cause, so its own effects must not push it out.
  const others = sortBy([...edits.slice(0, -1), ...seen], ["at"]).slice(edits.length > 0 ? 1 - MOST : -MOST);
  return { code, cluster, at, atLeast, leadUp: sortBy([...edits.slice(-1), ...others], ["at"]) };
}
