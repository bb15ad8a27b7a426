import { uniq } from "es-toolkit";
import type { Moment, Sample } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { HEALTHS, type Health } from "../findings/standing";
import { msg } from "../language/text";
import { groupBy } from "../util/collections";

type Amount = number | null;

/** The order of a consumer's counts in what is stored. It must never change. */
const FIELDS = ["usable", "live", "dead", "unverified", "missing"] as const;

/** A service at one time, as it is stored. Consumers with equal counts are listed together, as most are alike. */
export interface Counts {
  health?: Health;
  expected: Amount;
  ready: Record<string, Amount>;
  consumers: [counts: Amount[], clusters: string[]][];
}

/** Of a service that is not watched, or does not exist. */
export const NO_COUNTS: Counts = { expected: null, ready: {}, consumers: [] };

export const countsOf = ({ health, flow: { providers, consumers } }: Diagnosis): Counts => ({
  health,
  expected: consumers[0]?.expected ?? null,
  ready: Object.fromEntries(providers.map(({ cluster, ready, verified }) => [cluster, verified ? ready : null])),
  consumers: [...groupBy(consumers, (consumer) => FIELDS.map((field) => consumer[field]).join()).values()].map(
    (alike) => [FIELDS.map((field) => alike[0][field]), alike.map(({ cluster }) => cluster)],
  ),
});

export interface TimedCounts {
  at: number;
  counts: Counts;
}

export function sampleOf({ at, counts: { health, expected, consumers } }: TimedCounts): Sample {
  const column = (field: (typeof FIELDS)[number]) =>
    Object.fromEntries(
      consumers.flatMap(([counts, clusters]) => clusters.map((each) => [each, counts[FIELDS.indexOf(field)] ?? null])),
    );
  return {
    at,
    health,
    expected,
    usable: column("usable"),
    live: column("live"),
    dead: column("dead"),
    unverified: column("unverified"),
    missing: column("missing"),
  };
}

/** The fewest live endpoints of each consumer, and the most of each other sort. */
export function worstSample(samples: [Sample, ...Sample[]]): Sample {
  const extreme = (amounts: (Amount | undefined)[], pick: typeof Math.min) => {
    const known = amounts.filter((amount) => typeof amount === "number");
    return known.length > 0 ? known.reduce((one, other) => pick(one, other)) : null;
  };
  const clusters = uniq(samples.flatMap(({ live }) => Object.keys(live)));
  const column = (field: (typeof FIELDS)[number], pick: typeof Math.min) =>
    Object.fromEntries(
      clusters.map((cluster) => [
        cluster,
        extreme(
          samples.map((sample) => sample[field][cluster]),
          pick,
        ),
      ]),
    );
  return {
    at: samples[0].at,
    health: HEALTHS.find((health) => samples.some((sample) => sample.health === health)),
    expected: extreme(
      samples.map(({ expected }) => expected),
      Math.max,
    ),
    usable: column("usable", Math.min),
    live: column("live", Math.min),
    dead: column("dead", Math.max),
    unverified: column("unverified", Math.max),
    missing: column("missing", Math.max),
  };
}

/** Each change of a provider's ready endpoints. They are the bulk of a timeline, so they are not stored as words. */
export const readyMoments = (series: TimedCounts[]): (Moment & { cluster: string; fell: boolean })[] =>
  series.flatMap(({ at, counts }, index) =>
    Object.entries(counts.ready).flatMap(([cluster, ready]) => {
      const before = series[index - 1]?.counts.ready[cluster];
      if (before === undefined || before === ready) return [];
      const unknown = msg("unknown", { meaning: "number" });
      const text = msg("Ready endpoints in {cluster} went from {before} to {after}.", {
        cluster,
        before: before ?? unknown,
        after: ready ?? unknown,
      });
      const fell = before !== null && ready !== null && ready < before;
      return { at, source: "change", state: "waiting", text, cluster, fell };
    }),
  );
