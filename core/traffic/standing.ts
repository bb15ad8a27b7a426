import { sortBy, uniq } from "es-toolkit";
import { HUB, latest } from "../fleet/reader";
import type { Consumer, Flow } from "../flow/types";
import { createdAt } from "../objects/meta";
import { groupBy } from "../util/collections";
import { memo } from "../util/memo";
import { REST_OF_SECOND_MS } from "../util/time";
import { downSince, endpointsFor, isStarved, targetKey } from "./endpoints";
import { type Fault, faultsOf, hasFailed, outcomeOf } from "./faults";
import { type Connection, type TrafficTest, testIn } from "./record";

const STANDS_MS = 3_600_000;

export interface RecordedTest {
  test: TrafficTest;
  at: number;
  event: { name: string; uid?: string };
}

/** The test that speaks for a consumer, and how much of it still holds. */
export interface StandingTest extends RecordedTest {
  faults: Fault[];
  /** The providers whose Pods all answered, and to which nothing has happened since that would put that in doubt. */
  confirmed: string[];
  /** It passed, and still covers all that the consumer calls. */
  passes: boolean;
}

/** The service's tests of the last hour, oldest first. */
export const recentTests = memo(({ id, facts, consumers }: Flow): RecordedTest[] => {
  const events = consumers.length > 0 ? (latest(facts.ofService(HUB, "TrafficEvent")) ?? []) : [];
  return sortBy([...events], [({ metadata }) => Number(metadata.resourceVersion)]).flatMap((event) => {
    const [test, at = 0] = [testIn(event), createdAt(event)];
    return test && event.involvedObject.kind === id.kind && facts.now < at + STANDS_MS
      ? { test, at, event: event.metadata }
      : [];
  });
});

/** When the oldest of them ceases to count. */
export const nextLapse = (flow: Flow) => Math.min(...recentTests(flow).map(({ at }) => at + STANDS_MS));

/** A test that did not try again what had failed leaves that failure standing. */
function supersedes(next: TrafficTest, earlier: TrafficTest | undefined): boolean {
  const outcome = outcomeOf(next);
  if (outcome !== "partial") return outcome !== "not-tested";
  const faults = earlier ? faultsOf(earlier) : [];
  return faults.every(({ provider = "" }) => !next.sidecar && !next.untried.includes(provider));
}

function predatesOutage(flow: Flow, { test, at }: RecordedTest, cluster: string): boolean {
  const since = downSince(flow, cluster);
  return since !== undefined && (!test.down.includes(cluster) || at + REST_OF_SECOND_MS < since);
}

function standingOf(flow: Flow, consumer: Consumer, recorded: RecordedTest): StandingTest | undefined {
  const { test } = recorded;
  const present = endpointsFor(flow, consumer);
  const keys = new Set(present.map(targetKey));
  // Only what can be read shows that an endpoint is gone.
  const isSeen = (cluster: string | undefined) => {
    const provider = flow.providers.find((each) => each.cluster === cluster);
    return (provider ? provider.sources : consumer.slices) !== undefined;
  };
  const remains = (connection: Connection) => keys.has(targetKey(connection)) || !isSeen(connection.provider);
  const direct = test.connections.filter(({ provider }) => provider);
  if (direct.length > 0 && !direct.some(remains)) return undefined;

  const confirmed = [...groupBy(direct, ({ provider = "" }) => provider)]
    .filter(
      ([cluster, tried]) =>
        !test.sidecar && !tried.some(hasFailed) && tried.some(remains) && !predatesOutage(flow, recorded, cluster),
    )
    .map(([cluster]) => cluster);
  const called = uniq([
    ...present.map(({ provider }) => provider),
    ...flow.providers.filter(({ ready }) => ready === null).map(({ cluster }) => cluster),
  ]);
  const triedPorts = new Set(direct.map(({ servicePort }) => servicePort));
  const coversAll =
    called.every((each) => confirmed.includes(each)) && present.every(({ servicePort }) => triedPorts.has(servicePort));
  return {
    ...recorded,
    confirmed,
    faults: faultsOf(test).filter(({ provider, failed }) => !provider || failed.some(remains)),
    passes: outcomeOf(test) === "passed" && !isStarved(consumer) && coversAll,
  };
}

const NONE: ReadonlyMap<string, StandingTest> = new Map();

/** By consumer. */
export const standingTests = memo((flow: Flow): ReadonlyMap<string, StandingTest> => {
  const tests = recentTests(flow);
  if (tests.length === 0) return NONE;
  const speaking = new Map<string, RecordedTest>();
  for (const recorded of tests) {
    const { consumer } = recorded.test;
    if (supersedes(recorded.test, speaking.get(consumer)?.test)) speaking.set(consumer, recorded);
  }
  return new Map(
    flow.consumers.flatMap((consumer) => {
      const recorded = speaking.get(consumer.cluster);
      const standing = recorded && standingOf(flow, consumer, recorded);
      return standing ? [[consumer.cluster, standing]] : [];
    }),
  );
});

/** Whether tests pass from all these consumers. Nothing else shows that the cause of a failed one is cured. */
export const passFrom = (flow: Flow, consumers: readonly string[]) =>
  consumers.every((cluster) => standingTests(flow).get(cluster)?.passes);

/** What the tests since a provider went down say of its Pods. A failure from anywhere outweighs an answer. */
export function podsOfDownProvider(flow: Flow, cluster: string): "answer" | "fail" | undefined {
  const tests = [...standingTests(flow).values()].filter(
    (each) => each.test.down.includes(cluster) && !predatesOutage(flow, each, cluster),
  );
  if (tests.some(({ faults }) => faults.some(({ provider }) => provider === cluster))) return "fail";
  return tests.some(({ confirmed }) => confirmed.includes(cluster)) ? "answer" : undefined;
}

/** Whether a test shows that some of the consumer's calls arrive, though no apiserver can vouch for their endpoints. */
export function isAnswered(flow: Flow, consumer: Consumer): boolean {
  const standing = standingTests(flow).get(consumer.cluster);
  if (!standing || standing.faults.some(({ provider }) => !provider)) return false;
  const vouched = standing.confirmed.filter((cluster) => standing.test.down.includes(cluster));
  return consumer.routes().some(({ origin, liveness }) => liveness === "unverified" && vouched.includes(origin));
}
