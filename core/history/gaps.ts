import { sortBy } from "es-toolkit";
import type { Gap } from "../api/types";
import { msg, type Text } from "../language/text";
import type { Period } from "./period";

/** A writer that has been silent for longer is taken to have died. */
export const WRITER_SILENCE_MS = 5000;
/** So much of a run's start, in which it reads the fleet, counts to the gap before it. */
const START_UP_MS = 60_000;

export type Interruption = Exclude<Gap["why"], "blind">;

/** A stretch in which one process wrote the history. */
export interface Run extends Period {
  id: number;
  /** Why nothing was recorded before it. */
  after: Interruption;
}

const WORDS: Record<Gap["why"], Text> = {
  stopped: msg("Fairlead was not running"),
  paused: msg("Fairlead was suspended, or too busy to look"),
  unwritten: msg("The history could not be written"),
  blind: msg("Fairlead could not read the control plane"),
};

const gapOf = (from: number, to: number, why: Gap["why"]): Gap => ({ from, to, why, text: WORDS[why] });

/** Cuts a stretch that was not seen into the parts in which Fairlead ran and was blind, and those in which it did not run. */
function explain({ from, to }: Period, runs: Run[], pending: Interruption): Gap[] {
  const gaps: Gap[] = [];
  let at = from;
  for (const run of runs.filter((each) => each.to > from && each.from <= to)) {
    const end = Math.min(run.to, to);
    const startsUp = run.from > at && end - run.from < START_UP_MS && run.to >= to;
    if (run.from > at) gaps.push(gapOf(at, startsUp ? end : run.from, run.after));
    if (!startsUp && end > at) gaps.push(gapOf(Math.max(at, run.from), end, "blind"));
    at = Math.max(at, end);
  }
  return at < to ? [...gaps, gapOf(at, to, pending)] : gaps;
}

/**
 * Every stretch since the first sight of the fleet in which it was not seen. `pending` is why nothing is recorded now,
 * if that is so.
 */
export function gapsBetween(sights: Period[], allRuns: Run[], now: number, pending: Interruption): Gap[] {
  const runs = sortBy(allRuns, ["from"]);
  const [first, ...rest] = sortBy(sights, ["from"]);
  const gaps: Gap[] = [];
  let seenUntil = first?.to ?? runs[0]?.from ?? now;
  for (const { from, to } of rest) {
    if (from > seenUntil) gaps.push(...explain({ from: seenUntil, to: from }, runs, "stopped"));
    seenUntil = Math.max(seenUntil, to);
  }
  if (now - seenUntil <= WRITER_SILENCE_MS) return gaps;
  const running = runs.map((run) => (now - run.to <= WRITER_SILENCE_MS ? { ...run, to: Infinity } : run));
  const last = explain({ from: seenUntil, to: now }, running, pending);
  return [...gaps, ...last.map((gap) => (gap.to === now ? { ...gap, lasts: true } : gap))];
}
