import type { Diagnosis } from "../diagnosis/diagnose";
import type { Consumer, Provider } from "../flow/types";
import { isKnownNotReady } from "../objects/clusters";
import { getOrCreate } from "../util/collections";
import { summarize } from "./report";

/** What is added up for each cluster. A count that is not known adds to a field of its own, which tells how many are not. */
const FIELDS = [
  "consumes",
  "failed",
  "warning",
  "unknown",
  "waiting",
  "passed",
  "counted",
  "uncounted",
  "live",
  "dead",
  "unverified",
  "missing",
  "unexpected",
  "expected",
  "expectedUnknown",
  "provides",
  "ready",
  "readyUnknown",
  "read",
] as const;

type Counts = Record<(typeof FIELDS)[number], number>;
type Member = Pick<Provider, "cluster" | "record" | "unreadable">;

export type Sums = Counts & Member;

/** One service's part in the sums. All services are added up after each change, so its numbers lie together in memory. */
export interface Contribution {
  clusters: string[];
  /** The fields of each cluster in turn. */
  counts: Int32Array;
  /** Those that are not ready, or cannot be read. */
  troubled?: Member[];
}

function consumed({ expected, live, dead, unverified, missing, unexpected, supply }: Consumer): Partial<Counts> {
  // An ExternalName service has no endpoints to count.
  if (live === null && supply !== "unread") return {};
  const expectedUnknown = Number(expected === null);
  if (live === null) return { expected: expected ?? 0, expectedUnknown, uncounted: 1 };
  return {
    expected: expected ?? 0,
    expectedUnknown,
    counted: 1,
    live,
    dead: dead ?? 0,
    unverified: unverified ?? 0,
    missing: missing ?? 0,
    unexpected,
  };
}

const provided = ({ verified, ready }: Provider): Partial<Counts> =>
  verified && ready !== null ? { provides: 1, ready } : { provides: 1, readyUnknown: 1 };

export function contributionOf(diagnosis: Diagnosis): Contribution {
  const { providers, consumers } = diagnosis.flow;
  const members = [...providers, ...consumers];
  const clusters = [...new Set(members.map(({ cluster }) => cluster))];
  const counts = new Int32Array(clusters.length * FIELDS.length);
  const put = (cluster: string, values: Partial<Counts>) => {
    const start = clusters.indexOf(cluster) * FIELDS.length;
    for (const [field, value] of Object.entries(values)) counts[start + FIELDS.indexOf(field as keyof Counts)] = value;
  };
  for (const provider of providers) put(provider.cluster, provided(provider));
  for (const consumer of consumers) put(consumer.cluster, consumed(consumer));
  for (const { cluster, state } of summarize(diagnosis).consumers) put(cluster, { consumes: 1, [state]: 1 });
  for (const { cluster, service, unreadable } of members)
    if (!unreadable && service !== undefined) put(cluster, { read: 1 });
  const troubled = members.filter(({ record, unreadable }) => unreadable || isKnownNotReady(record));
  return { clusters, counts, troubled: troubled.length > 0 ? troubled : undefined };
}

export function addUp(contributions: readonly Contribution[]): Sums[] {
  const sums = new Map<string, Int32Array>();
  const outages = new Map<string, Member>();
  const create = () => new Int32Array(FIELDS.length);
  for (const { clusters, counts, troubled = [] } of contributions) {
    let next = 0;
    for (const cluster of clusters) {
      const sum = getOrCreate(sums, cluster, create);
      for (let field = 0; field < FIELDS.length; field++) sum[field] = (sum[field] ?? 0) + (counts[next++] ?? 0);
    }
    for (const member of troubled) if (!outages.get(member.cluster)?.unreadable) outages.set(member.cluster, member);
  }
  return [...sums].map(([cluster, sum]) => {
    const { record, unreadable } = outages.get(cluster) ?? {};
    const counts = Object.fromEntries(FIELDS.map((field, index) => [field, sum[index]])) as Counts;
    return { ...counts, cluster, record, unreadable };
  });
}
