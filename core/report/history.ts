import type { Diagnosis } from "../diagnosis/diagnose";
import type { Health } from "../diagnosis/health";
import { msg, type Text } from "../language/text";
import type { History } from "./types";
import { HEALTH_WORDS, type Moment, STATE_OF_HEALTH } from "./types";

export const MAX_SAMPLES = 120;
export const MAX_MOMENTS = 100;
/** A larger fleet keeps less of each service, down to a fifth, so that the timelines together stay small. */
const FULLY_KEPT_SERVICES = 200;
const LEAST_SHARE = 0.2;

export interface Remembered extends History {
  last?: { health: Health; ready: Map<string, number | null>; causes: Map<string, Text> };
}

export function remember(
  history: Remembered,
  { flow, findings, health }: Diagnosis,
  at: number,
  services: number,
): Remembered {
  const share = Math.min(1, Math.max(LEAST_SHARE, FULLY_KEPT_SERVICES / services));
  const { last } = history;
  const causes = findings.filter(({ rootCause, severity }) => rootCause && severity !== "info");
  const now = {
    health,
    ready: new Map(flow.providers.map(({ cluster, ready }) => [cluster, ready])),
    causes: new Map(
      causes.map(({ code, cluster }) => [`${code} ${cluster}`, cluster ? msg`${code} in ${cluster}` : code]),
    ),
  };
  const moments: Omit<Moment, "at">[] = [
    ...[...now.ready]
      .filter(([cluster, ready]) => last?.ready.has(cluster) && last.ready.get(cluster) !== ready)
      .map(
        ([cluster, ready]) =>
          ({
            source: "change",
            state: "waiting",
            text: msg`Ready endpoints in ${cluster} went from ${last?.ready.get(cluster) ?? msg`unknown`} to ${ready ?? msg`unknown`}.`,
          }) as const,
      ),
    ...causes
      .filter(({ code, cluster }) => !last?.causes.has(`${code} ${cluster}`))
      .map(
        ({ severity, summary }) =>
          ({ source: "finding", state: severity === "error" ? "failed" : "warning", text: summary }) as const,
      ),
    ...[...(last?.causes ?? [])]
      .filter(([key]) => !now.causes.has(key))
      .map(([, label]) => ({ source: "finding", state: "passed", text: msg`Cleared: ${label}.` }) as const),
    ...(last?.health === health
      ? []
      : [
          {
            source: "change",
            state: STATE_OF_HEALTH[health],
            text: last ? msg`It turned ${HEALTH_WORDS[health]}.` : msg`It was ${HEALTH_WORDS[health]} when first seen.`,
          } as const,
        ]),
  ];
  const sample = {
    at,
    expected: flow.consumers[0]?.expected ?? null,
    usable: Object.fromEntries(flow.consumers.map(({ cluster, usable }) => [cluster, usable])),
  };
  const unchanged = JSON.stringify({ ...history.samples.at(-1), at }) === JSON.stringify(sample);
  return {
    since: history.since,
    last: now,
    samples: unchanged ? history.samples : [...history.samples, sample].slice(-MAX_SAMPLES * share),
    moments: [...history.moments, ...moments.map((moment) => ({ ...moment, at }))].slice(-MAX_MOMENTS * share),
  };
}
