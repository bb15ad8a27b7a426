import { minBy } from "es-toolkit";
import type { Failure } from "../api/result";
import type { EdgeView, State, TrafficCheck, TrafficResult } from "../api/types";
import type { Flow } from "../flow/types";
import { hostPort } from "../gateway/hosts";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";
import { targetKey } from "../traffic/endpoints";
import { faultsOf, hasFailed, outcomeOf } from "../traffic/faults";
import type { Connection, Lookup, TrafficTest } from "../traffic/record";
import { type StandingTest, standingTests } from "../traffic/standing";
import { caveatsOf, fixFor, survivorNote, verdictOfTest } from "../traffic/wording";
import { groupBy } from "../util/collections";

const RESULTS: Record<Connection["outcome"], Text> = {
  answered: msg("Answered"),
  refused: msg("Refused", { meaning: "a connection" }),
  timeout: msg("Timed out"),
  "no-route": msg("No route"),
  denied: msg("Not permitted"),
};

const STATE_OF_OUTCOME: Record<TrafficResult["outcome"], State> = {
  passed: "passed",
  failed: "failed",
  partial: "unknown",
  "not-tested": "unknown",
};

function lookupCheck({ dnsName, outcome, addresses, ms }: Lookup): TrafficCheck {
  const failure = outcome === "no-server" ? msg("No answer") : msg("Not found");
  const result = addresses.length > 0 ? listed(addresses) : failure;
  return { step: "name", target: dnsName, state: outcome === "resolved" ? "passed" : "failed", result, ms };
}

/** The tries of one address and port. */
function connectionCheck(tries: [Connection, ...Connection[]], byProxy: boolean): TrafficCheck {
  const [{ provider, address, port }] = tries;
  const failed = tries.filter(hasFailed);
  const result = RESULTS[failed[0]?.outcome ?? "answered"];
  const times = tries.flatMap(({ ms }) => ms ?? []);
  return {
    step: provider ? "endpoint" : "cluster-ip",
    provider,
    target: hostPort({ host: address, port }),
    state: failed.length > 0 ? "failed" : byProxy ? "unknown" : "passed",
    result:
      failed.length > 0 && failed.length < tries.length
        ? msg("{result}, in {count} of {tries} tries", { result, count: failed.length, tries: tries.length })
        : result,
    ms: times.length > 0 ? Math.max(...times) : undefined,
  };
}

/** A test as it ended. */
export function trafficResult(test: TrafficTest, at: number): TrafficResult {
  const { consumer, by, lookup, connections, obstacle, sidecar } = test;
  const [outcome, faults] = [outcomeOf(test), faultsOf(test)];
  const targets = groupBy(connections, targetKey);
  return {
    cluster: consumer,
    at: new Date(at).toISOString(),
    by,
    outcome,
    state: STATE_OF_OUTCOME[outcome],
    summary: verdictOfTest(test),
    notes: (obstacle ? [obstacle.detail] : [survivorNote(test), ...caveatsOf(test)]).flatMap((note) => note || []),
    fix: faults.length > 0 ? fixFor(test, faults) : undefined,
    checks: [
      ...(lookup ? [lookupCheck(lookup)] : []),
      ...[...targets.values()].map((tries) => connectionCheck(tries, sidecar !== undefined)),
    ],
  };
}

/** A test that was not made, for a reason that says nothing of the consumer. */
export const untested = (cluster: string, { message, nextStep }: Failure, at: number): TrafficResult => ({
  cluster,
  at: new Date(at).toISOString(),
  outcome: "not-tested",
  state: "unknown",
  summary: sentences(msg("Could not test from {cluster}.", { cluster }), message),
  notes: [],
  fix: nextStep,
  checks: [],
});

const stateOf = ({ faults, passes }: StandingTest): State =>
  faults.length > 0 ? "failed" : passes ? "passed" : "unknown";

/** The test that speaks for a consumer now. */
export function standingResult(flow: Flow, consumer: string): TrafficResult | undefined {
  const standing = standingTests(flow).get(consumer);
  if (!standing) return undefined;
  const [result, state] = [trafficResult(standing.test, standing.at), stateOf(standing)];
  if (state === result.state) return result;
  const summary = msg("Clusters or endpoints have changed since the last test, so it no longer counts.");
  return {
    ...result,
    state,
    summary,
    fix: undefined,
    notes: [msg("It found: {verdict}", { verdict: result.summary })],
  };
}

/** Marks an edge with the worst of these tests, and with the age of the oldest among equals. */
function tested(edge: EdgeView, failed: StandingTest[], passed: StandingTest[]): EdgeView {
  const hasFailures = failed.length > 0;
  const oldest = minBy(hasFailures ? failed : passed, ({ at }) => at);
  if (!oldest) return edge;
  const at = new Date(oldest.at).toISOString();
  return {
    ...edge,
    test: hasFailures
      ? { state: "failed", label: msg("calls fail"), at }
      : { state: "passed", label: msg("calls pass"), at },
  };
}

export function withProviderTests(edge: EdgeView, flow: Flow, cluster: string): EdgeView {
  const tests = [...standingTests(flow).values()];
  return tested(
    edge,
    tests.filter(({ faults }) => faults.some(({ provider }) => provider === cluster)),
    tests.filter(({ confirmed }) => confirmed.includes(cluster)),
  );
}

export function withConsumerTest(edge: EdgeView, flow: Flow, cluster: string): EdgeView {
  const test = standingTests(flow).get(cluster);
  return tested(edge, test?.faults.length ? [test] : [], test?.passes ? [test] : []);
}
