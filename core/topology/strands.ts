import type { State } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { affects, type Finding, failsDespiteCounts, lowersHealth } from "../findings/finding";
import type { Consumer, Counts, Provider, Route } from "../flow/types";
import { provenState } from "../report/health";
import { groupBy } from "../util/collections";
import { memo } from "../util/memo";
import { isTrouble } from "./states";

/** One service's endpoints from one cluster in another. With its own endpoints, a consumer's strands add up to its counts. */
export interface Strand extends Counts {
  provider: string;
  consumer: string;
  state: State;
}

/** `provider` is undefined for a cluster that provides no more, and whose copies remain. */
function countsOf(consumer: Consumer, provider: Provider | undefined, routes: Route[]): Counts {
  const expected = provider ? provider.ready : 0;
  if (consumer.live === null)
    return { expected, usable: null, live: null, dead: null, unverified: null, missing: null };
  const counts = { usable: routes.length, live: 0, dead: 0, unverified: 0 };
  let arrived = 0;
  for (const route of routes) {
    counts[route.liveness]++;
    if (route.liveness === "live" && route.expected) arrived++;
  }
  return {
    expected,
    ...counts,
    missing: expected === null || provider?.verified === false ? null : expected - arrived,
  };
}

/** Whether a finding is about the endpoints of this provider in this consumer. */
export function concerns(finding: Finding, { provider, consumer }: Pick<Strand, "provider" | "consumer">): boolean {
  return affects(finding, consumer) && (finding.providers?.includes(provider) ?? true);
}

function stateOf({ standings }: Diagnosis, consumer: Consumer, counts: Counts, felt: Finding[]): State {
  const { live, dead, unverified, missing, expected } = counts;
  const standing = standings.get(consumer.cluster);
  if (standing?.health === "broken") return "failed";
  // That an unread consumer is not ready says nothing of what it holds. Its node tells of the outage.
  const alarms = felt.filter((each) => lowersHealth(each) && (live !== null || each.code !== "cluster-not-ready"));
  const errors = alarms.filter(({ severity }) => severity === "error");
  const loses = Boolean(dead || missing || unverified) || live === 0 || consumer.supply === "terminating";
  if (errors.some((error) => loses || failsDespiteCounts(error, consumer.cluster))) return "failed";
  if (alarms.length > 0) return "warning";
  if (live === null || expected === null || missing === null || unverified) return "unknown";
  return dead || missing || standing?.starting ? "waiting" : "passed";
}

function strandsTo(diagnosis: Diagnosis, consumer: Consumer): Strand[] {
  const providers = new Map(consumer.links.map(({ provider }) => [provider.cluster, provider]));
  const routes = groupBy(
    consumer.routes().filter(({ endpoint }) => endpoint.ready),
    ({ origin }) => origin,
  );
  const origins = new Set([...providers.keys(), ...routes.keys()]);
  origins.delete(consumer.cluster);
  return [...origins].flatMap((provider) => {
    const pair = { provider, consumer: consumer.cluster };
    const counts = countsOf(consumer, providers.get(provider), routes.get(provider) ?? []);
    const felt = diagnosis.findings.filter((finding) => concerns(finding, pair));
    const state = provenState(diagnosis, stateOf(diagnosis, consumer, counts, felt));
    // A provider with nothing to send is left out, unless that is what is wrong.
    const isWanted = !consumer.expected || felt.some((each) => lowersHealth(each) && each.cluster === provider);
    const isIdle = counts.expected === 0 && !counts.usable && !(isTrouble(state) && isWanted);
    // A fleet keeps hundreds of thousands, and a spread would make each of them three times as large.
    const { expected, usable, live, dead, unverified, missing } = counts;
    return isIdle
      ? []
      : { provider, consumer: consumer.cluster, state, expected, usable, live, dead, unverified, missing };
  });
}

export const strandsOf = memo((diagnosis: Diagnosis): Strand[] =>
  diagnosis.flow.consumers.flatMap((consumer) => strandsTo(diagnosis, consumer)),
);
