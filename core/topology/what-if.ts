import { countBy, sortBy, sum, sumBy, uniq } from "es-toolkit";
import type { Dependant, Remark, WhatIfView } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { serviceKey } from "../fleet/service-id";
import { readyBackends } from "../flow/backends";
import type { Consumer, Provider } from "../flow/types";
import { isExternalName } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { mechanismOf } from "../mechanisms";
import { isKnownNotReady } from "../objects/clusters";
import { strandsOf } from "./strands";

type Outcome = Dependant["outcome"];
type Caller = Dependant["callers"][number];

const OUTCOMES: Outcome[] = ["lost", "unknown", "kept"];

const rank = ({ outcome }: { outcome: Outcome }) => OUTCOMES.indexOf(outcome);

/** As for health, endpoints that cannot be checked in a cluster that is not ready are nothing to count on. */
const isWrittenOff = ({ verified, record }: Provider) => !verified && isKnownNotReady(record);

/** A caller keeps only the endpoints that have reached it, however many the other providers have. */
function callerOf(diagnosis: Diagnosis, consumer: Consumer, gone: string[], onlyProvider: boolean | null): Caller {
  const { cluster, live, unverified } = consumer;
  if (live === null)
    return { cluster, live, keeps: null, outcome: onlyProvider ? "lost" : "unknown", tally: msg("Not read") };
  const lost = strandsOf(diagnosis).filter((each) => each.consumer === cluster && gone.includes(each.provider));
  const keeps = live - sumBy(lost, (each) => each.live ?? 0);
  const doubtful = (unverified ?? 0) - sumBy(lost, (each) => each.unverified ?? 0);
  return {
    cluster,
    live,
    keeps,
    outcome: keeps > 0 ? "kept" : doubtful > 0 ? "unknown" : "lost",
    tally:
      doubtful > 0
        ? msg("keeps {keeps} live and {count} unverified", { keeps, count: doubtful })
        : live > 0
          ? msg("keeps {keeps} of {live}", { keeps, live })
          : msg("has none live now"),
  };
}

function summaryOf(onlyProvider: boolean | null, elsewhere: number | null, seen: number, outcome: Outcome): Text {
  if (onlyProvider)
    return elsewhere === null
      ? msg("No other provider has an endpoint that is known to be alive.")
      : msg("No other provider has a ready endpoint.");
  if (onlyProvider === null) return msg("The other providers cannot be read.");
  if (outcome === "lost")
    return msg(
      "{count, plural, one {# endpoint is} other {# endpoints are}} ready elsewhere, but not in every caller.",
      {
        count: seen,
      },
    );
  return elsewhere === null
    ? msg("The other providers keep at least {count, plural, one {# endpoint} other {# endpoints}}.", { count: seen })
    : msg("The other providers keep {count, plural, one {# endpoint} other {# endpoints}}.", { count: elsewhere });
}

function dependantOf(diagnosis: Diagnosis, down: string): Dependant | undefined {
  const { flow } = diagnosis;
  const provider = flow.providers.find(({ cluster }) => cluster === down);
  const feeds = () => strandsOf(diagnosis).some((each) => each.provider === down && (each.live || each.unverified));
  if (!(provider && readyBackends(flow, provider) !== 0) && !feeds()) return undefined;
  if (isExternalName(mechanismOf(flow).wantedService(flow.declaration))) return undefined;

  const others = flow.providers.filter((each) => each !== provider);
  const seen = sum(others.map(({ verified, ready }) => (verified && ready) || 0));
  const elsewhere = others.every(({ verified }) => verified) ? seen : null;
  const onlyProvider = seen > 0 ? false : others.every((each) => each.verified || isWrittenOff(each)) || null;
  const gone = [down, ...others.filter(isWrittenOff).map(({ cluster }) => cluster)];
  const callers = sortBy(
    flow.consumers
      .filter(({ cluster }) => cluster !== down)
      .map((consumer) => callerOf(diagnosis, consumer, gone, onlyProvider)),
    [rank, "cluster"],
  );
  // A load balancer has no consumers, so only its providers tell.
  const outcome = callers[0]?.outcome ?? (onlyProvider ? "lost" : onlyProvider === null ? "unknown" : "kept");
  const summary = summaryOf(onlyProvider, elsewhere, seen, outcome);
  return { ...flow.id, outcome, onlyProvider, elsewhere, summary, callers };
}

function verdictOf(cluster: string, services: Dependant[], partial: boolean): Remark {
  const having = (outcome: Outcome) => services.filter((each) => each.outcome === outcome);
  const [lost, unknown] = [having("lost"), having("unknown")];
  const callers = uniq(
    lost.flatMap(({ callers }) => callers.flatMap((each) => (each.outcome === "lost" ? each.cluster : []))),
  ).sort();
  if (lost.length > 0)
    return {
      state: "failed",
      text: msg("{count, plural, one {# service} other {# services}} would have no live endpoint.", {
        count: lost.length,
      }),
      detail: callers.length > 0 ? msg("Calls would fail in {clusters}.", { clusters: listed(callers) }) : undefined,
    };
  if (unknown.length > 0)
    return {
      state: "unknown",
      text: msg("It is not known whether {count, plural, one {# service} other {# services}} would keep an endpoint.", {
        count: unknown.length,
      }),
    };
  const state = partial ? "unknown" : "passed";
  if (services.length === 0) return { state, text: msg("No service has a ready endpoint in {cluster}.", { cluster }) };
  return {
    state,
    text: msg("{count, plural, one {Its # service} other {All its # services}} would keep live endpoints.", {
      count: services.length,
    }),
    detail: msg("Calls to its own endpoints would fail until Karmada withdraws them."),
  };
}

/** What would be left if a cluster went down. `scope` says why there may be more services than these. */
export function whatIf(
  diagnoses: readonly Diagnosis[],
  cluster: string,
  { limit, scope }: { limit?: number; scope?: Text } = {},
): WhatIfView {
  const services = sortBy(
    diagnoses.flatMap((diagnosis) => dependantOf(diagnosis, cluster) ?? []),
    [serviceKey],
  );
  return {
    verdict: verdictOf(cluster, services, scope !== undefined),
    services: OUTCOMES.flatMap((wanted) => services.filter(({ outcome }) => outcome === wanted).slice(0, limit)),
    outcomes: Object.assign(
      { lost: 0, unknown: 0, kept: 0 },
      countBy(services, ({ outcome }) => outcome),
    ),
    scope,
  };
}
