import type { History, Moment, Sample } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { momentsOf, type TimelineState } from "./moments";

export const MAX_SAMPLES = 120;
export const MAX_MOMENTS = 100;
/** A larger fleet keeps less of each service, down to a fifth, so that the timelines together stay small. */
const FULLY_KEPT_SERVICES = 200;
const LEAST_SHARE = 0.2;

export interface Remembered extends History {
  last?: TimelineState;
}

function sampleOf({ flow: { consumers } }: Diagnosis, at: number): Sample {
  const byConsumer = (field: "usable" | "live") =>
    Object.fromEntries(consumers.map((consumer) => [consumer.cluster, consumer[field]]));
  return { at, expected: consumers[0]?.expected ?? null, usable: byConsumer("usable"), live: byConsumer("live") };
}

/** Routine entries give way first, down to half of the room, so that a rolling update cannot push out an outage. */
export function trimMoments(moments: Moment[], limit: number): Moment[] {
  if (moments.length <= limit) return moments;
  const routine = moments.filter(({ state }) => state === "waiting");
  const dropped = new Set(routine.slice(0, Math.max(0, Math.min(moments.length - limit, routine.length - limit / 2))));
  return moments.filter((moment) => !dropped.has(moment)).slice(-limit);
}

export function remember(history: Remembered, diagnosis: Diagnosis, at: number, services: number): Remembered {
  const share = Math.min(1, Math.max(LEAST_SHARE, FULLY_KEPT_SERVICES / services));
  const { moments, timeline } = momentsOf(history.last, diagnosis, at);
  const sample = sampleOf(diagnosis, at);
  const unchanged = JSON.stringify({ ...history.samples.at(-1), at }) === JSON.stringify(sample);
  return {
    since: history.since,
    last: timeline,
    samples: unchanged ? history.samples : [...history.samples, sample].slice(-MAX_SAMPLES * share),
    moments: trimMoments([...history.moments, ...moments], Math.floor(MAX_MOMENTS * share)),
  };
}
