import { sortBy } from "es-toolkit";
import type { ClusterTotal, Outage } from "../api/list";
import type { State } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import type { Unknown } from "../fleet/reader";
import type { Consumer, Provider } from "../flow/types";
import { msg, type Text } from "../language/text";
import { commaSeparated } from "../language/words";
import { isClusterReady } from "../objects/clusters";
import type { Cluster } from "../objects/karmada";
import { conditionOf, timeOf } from "../objects/meta";
import { getOrCreate } from "../util/collections";
import { isoTime } from "../util/time";
import { isFault } from "./cluster-verdict";
import { summarize } from "./report";

const WORST_FIRST: State[] = ["failed", "warning", "unknown", "waiting", "passed"];

/** The sums of what is known about one cluster, with a count of what is not. */
class Sums {
  states = { failed: 0, warning: 0, unknown: 0, waiting: 0, passed: 0 };
  consumes = 0;
  counted = 0;
  uncounted = 0;
  expected: number | null = 0;
  live = 0;
  dead = 0;
  unverified = 0;
  missing = 0;
  unexpected = 0;
  provides = 0;
  ready: number | null = 0;
  record?: Cluster;
  unreadable?: Unknown;
  readSomewhere = false;

  addConsumer(consumer: Consumer, state: State): void {
    const { expected, live, supply } = consumer;
    this.addMember(consumer);
    this.consumes++;
    this.states[state]++;
    // An ExternalName service has no endpoints to count.
    if (live === null && supply !== "unread") return;
    this.expected = this.expected === null || expected === null ? null : this.expected + expected;
    this[live === null ? "uncounted" : "counted"]++;
    this.live += live ?? 0;
    this.dead += consumer.dead ?? 0;
    this.unverified += consumer.unverified ?? 0;
    this.missing += consumer.missing ?? 0;
    this.unexpected += consumer.unexpected;
  }

  addProvider(provider: Provider): void {
    const ready = provider.verified ? provider.ready : null;
    this.addMember(provider);
    this.provides++;
    this.ready = this.ready === null || ready === null ? null : this.ready + ready;
  }

  private addMember({ record, unreadable }: Provider | Consumer): void {
    this.record ??= record;
    this.unreadable ??= unreadable;
    this.readSomewhere ||= !unreadable;
  }
}

function tallyOf({ consumes, counted, uncounted, expected, live, dead, unverified, missing, unexpected }: Sums): Text {
  if (consumes === 0) return msg("Consumes none");
  if (counted === 0) return uncounted > 0 ? msg("Not known") : msg("No count");
  const isShare = uncounted === 0 && unexpected === 0 && Boolean(expected);
  const whole = isShare ? msg("{live} of {expected} live", { live, expected }) : msg("{count} live", { count: live });
  const parts = [
    uncounted > 0 ? msg("at least {count} live", { count: live }) : whole,
    dead > 0 && msg("{count} dead", { count: dead }),
    unverified > 0 && msg("{count} unverified", { count: unverified }),
    missing > 0 && !isShare && msg("{count} missing", { count: missing }),
  ];
  return commaSeparated(parts.filter((part) => part !== false));
}

function notesOf({ consumes: total, states: { failed, warning, unknown }, provides, ready }: Sums): Text[] {
  const troubles = [
    failed > 0 && msg("{count} failing", { count: failed }),
    warning > 0 && msg("{count} with a warning", { count: warning }),
    unknown > 0 && msg("{count} unconfirmed", { count: unknown }),
  ].filter((part) => part !== false);
  const services = msg("{total, plural, one {# service} other {# services}}", { total });
  const provided =
    ready === null
      ? msg("Provides an unknown number of endpoints")
      : msg("Provides {count, plural, one {# ready endpoint} other {# ready endpoints}}", { count: ready });
  return [...(total > 0 ? [commaSeparated([services, ...troubles])] : []), ...(provides > 0 ? [provided] : [])];
}

function unreadLabel({ why }: Unknown, inPart: boolean): Text {
  if (why === "loading") return msg("Still being read");
  if (inPart) return msg("Read only in part");
  return why === "forbidden" ? msg("No access") : msg("Cannot be read");
}

function outageOf({ record, unreadable, readSomewhere }: Sums): Outage | undefined {
  const isDown = record !== undefined && !isClusterReady(record);
  const condition = isDown ? conditionOf(record, "Ready") : undefined;
  const notReadySince = isoTime(timeOf(condition?.lastTransitionTime));
  if (!unreadable)
    return isDown ? { state: "failed", label: msg("Not ready"), reason: condition?.message, notReadySince } : undefined;
  const { why, message, since } = unreadable;
  return {
    // A right that is lacking says nothing about the cluster.
    state: isDown || (isFault(unreadable) && why !== "forbidden") ? "failed" : "unknown",
    label: isDown ? msg("Not ready, and not read") : unreadLabel(unreadable, readSomewhere),
    reason: why === "loading" ? undefined : message,
    lastReadAt: isoTime(since),
    notReadySince,
  };
}

function totalOf([cluster, sums]: [string, Sums]): ClusterTotal {
  const { consumes, provides, expected, ready, uncounted, states } = sums;
  const known = (amount: number) => (uncounted > 0 ? null : amount);
  return {
    cluster,
    consumes,
    provides,
    expected,
    live: known(sums.live),
    dead: known(sums.dead),
    unverified: known(sums.unverified),
    missing: known(sums.missing),
    ready,
    state: WORST_FIRST.find((state) => states[state] > 0) ?? "waiting",
    tally: tallyOf(sums),
    notes: notesOf(sums),
    outage: outageOf(sums),
  };
}

/** Adds up the services in each of their clusters. One unknown term makes a sum unknown. */
export function clusterTotals(diagnoses: readonly Diagnosis[]): ClusterTotal[] {
  const all = new Map<string, Sums>();
  const create = () => new Sums();
  for (const diagnosis of diagnoses) {
    const { consumers } = summarize(diagnosis);
    for (const [index, consumer] of diagnosis.flow.consumers.entries())
      getOrCreate(all, consumer.cluster, create).addConsumer(consumer, consumers[index]?.state ?? "unknown");
    for (const provider of diagnosis.flow.providers) getOrCreate(all, provider.cluster, create).addProvider(provider);
  }
  return sortBy([...all].map(totalOf), ["cluster"]);
}
