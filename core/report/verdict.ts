import type { Diagnosis } from "../diagnosis/diagnose";
import type { Finding } from "../diagnosis/finding";
import type { Consumer, Flow } from "../flow/types";
import { isExternalName } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { count, listed } from "../language/words";
import { addressesToCall } from "./gateway";

const namesOf = (consumers: Consumer[]) => listed(consumers.map(({ cluster }) => cluster));
const has = (consumers: Consumer[]) =>
  consumers.length === 1 ? msg`${namesOf(consumers)} has` : msg`${namesOf(consumers)} have`;
const readyEndpoints = (amount: number) => count(amount, "ready endpoint");

function shortfall({ consumers }: Flow): Text | undefined {
  const expected = consumers[0]?.expected ?? null;
  const empty = consumers.filter(({ usable }) => usable === 0);
  if (empty.length > 0)
    return expected && expected > 1
      ? msg`${has(empty)} none of the ${readyEndpoints(expected)}.`
      : msg`${has(empty)} no usable endpoint.`;
  const short = consumers.filter(({ usable }) => usable !== null && expected !== null && usable < expected);
  if (!short[0] || expected === null) return undefined;
  const { usable } = short[0];
  return msg`${has(short)} only ${short.every((each) => each.usable === usable) ? (usable ?? 0) : msg`some`} of the ${readyEndpoints(expected)}.`;
}

function whenWhole(flow: Flow, findings: Finding[]): Text {
  const { consumers, declaration } = flow;
  if (declaration.mode === "load-balancer")
    return msg`The load balancer answers at ${listed(addressesToCall(flow, findings))}.`;
  if (declaration.mode === "none") return msg`This service is no longer declared.`;
  if (isExternalName(declaration.service))
    return msg`${has(consumers)} the alias for ${declaration.service?.spec.externalName}.`;
  const expected = consumers[0]?.expected ?? 0;
  return expected === 1
    ? msg`${has(consumers)} the ${readyEndpoints(expected)}.`
    : msg`${has(consumers)} all ${readyEndpoints(expected)}.`;
}

function headline({ flow, health, findings }: Diagnosis): Text {
  const { consumers, declaration } = flow;
  if (health === "healthy")
    return findings.some(({ converging }) => converging)
      ? msg`A change is on its way to the consumers.`
      : whenWhole(flow, findings);
  if (declaration.mode === "none" && !declaration.mcs) return whenWhole(flow, findings);
  if (health === "broken" && consumers.length === 0)
    return declaration.mode === "load-balancer"
      ? msg`The load balancer serves nothing.`
      : msg`This service reaches no cluster.`;
  const lacking = health === "unknown" ? undefined : shortfall(flow);
  if (lacking) return lacking;
  const stale = consumers.filter(({ links }) => links.some((link) => link.stale.length > 0));
  if (health === "degraded" && stale.length > 0) return msg`${has(stale)} endpoints that are gone.`;
  if (health === "unknown") return msg`The state of this service is not fully known.`;
  return health === "broken"
    ? msg`${has(consumers.filter(({ service }) => service === null))} no Service.`
    : declaration.mode === "load-balancer"
      ? msg`The load balancer has an address, but something needs attention.`
      : msg`Endpoints arrive, but something needs attention.`;
}

function reason({ flow, findings }: Diagnosis): Text {
  const causes = findings.filter(({ rootCause, severity }) => rootCause && severity !== "info");
  const others = new Set(
    causes
      .slice(1)
      .map(({ code }: Finding) => code)
      .filter((code) => code !== causes[0]?.code),
  ).size;
  if (causes[0])
    return others === 0
      ? causes[0].summary
      : msg`${causes[0].summary} ${others === 1 ? msg`There is 1 more cause.` : msg`There are ${others} more causes.`}`;
  if (findings.some(({ converging }) => converging)) return msg`It counts as a fault only if it outlasts the grace.`;
  if (findings.some(({ covered }) => covered)) return msg`Fairlead delivers what Karmada does not.`;
  return flow.consumers.length > 0 && !isExternalName(flow.declaration.service)
    ? msg`If calls still fail, the pod network is what is left.`
    : "";
}

export const verdictOf = (diagnosis: Diagnosis) => ({ headline: headline(diagnosis), reason: reason(diagnosis) });
