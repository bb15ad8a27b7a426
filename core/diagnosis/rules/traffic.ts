import { partition } from "es-toolkit";
import { inNamesake } from "../../findings/evidence";
import { type Details, draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import type { Flow } from "../../flow/types";
import { sentences } from "../../language/words";
import type { Fault } from "../../traffic/faults";
import { type StandingTest, standingTests } from "../../traffic/standing";
import { describeFaults, fixFor, policyCaveat } from "../../traffic/wording";
import { groupBy, sortedUnique } from "../../util/collections";

function failure(flow: Flow, { test, at, event }: StandingTest, faults: Fault[], details: Partial<Details>) {
  const caveat = policyCaveat(test);
  return draft(
    "traffic-test-failed",
    {
      verdict: sentences(describeFaults(test, faults), caveat),
      fix: fixFor(test, faults),
      cutOff: faults.every(({ kind }) => kind === "cut-off"),
    },
    {
      since: at,
      // A policy may have stopped the test's Pod alone.
      severity: caveat ? "warning" : undefined,
      evidence: inNamesake(flow, HUB, "Event", "message", event.name),
      ...details,
    },
  );
}

/** A refused port is the provider's fault, whoever calls. Any other failure is named after the consumer that met it. */
const trafficTestFailed: Rule = (flow) => {
  const tests = [...standingTests(flow).values()].map((standing) => {
    const [refusals, others] = partition(standing.faults, ({ kind }) => kind === "refused");
    return { standing, refusals, others, consumer: standing.test.consumer };
  });
  const refusals = tests.flatMap(({ refusals: own, ...rest }) => own.map((fault) => ({ ...rest, fault })));
  return [
    ...[...groupBy(refusals, ({ fault }) => fault.provider ?? "")].map(([cluster, met]) =>
      failure(flow, met[0].standing, [met[0].fault], {
        cluster,
        providers: [cluster],
        consumers: met.map(({ consumer }) => consumer),
        blames: "provider",
      }),
    ),
    ...tests
      .filter(({ others }) => others.length > 0)
      .map(({ standing, others, consumer }) => {
        const onTheWay = others.every(({ provider }) => provider);
        return failure(flow, standing, others, {
          cluster: consumer,
          providers: onTheWay ? sortedUnique(others.flatMap(({ provider }) => provider ?? [])) : undefined,
          consumers: [consumer],
          blames: onTheWay ? "neither" : "consumer",
          symptom: others.every(({ kind }) => kind === "starved"),
        });
      }),
  ];
};

export const TRAFFIC_RULES: Rule[] = [trafficTestFailed];
