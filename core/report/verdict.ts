import type { Diagnosis } from "../diagnosis/diagnose";
import type { Finding } from "../diagnosis/finding";
import type { Consumer, Flow } from "../flow/types";
import { isExternalName } from "../flow/usable";
import { count, listed } from "../util/words";

const namesOf = (consumers: Consumer[]) => listed(consumers.map(({ cluster }) => cluster));
const has = (consumers: Consumer[]) => `${namesOf(consumers)} ${consumers.length === 1 ? "has" : "have"}`;
const readyEndpoints = (amount: number) => count(amount, "ready endpoint");

function shortfall({ consumers }: Flow): string | undefined {
  const expected = consumers[0]?.expected ?? null;
  const empty = consumers.filter(({ usable }) => usable === 0);
  if (empty.length > 0)
    return expected && expected > 1
      ? `${has(empty)} none of the ${readyEndpoints(expected)}.`
      : `${has(empty)} no usable endpoint.`;
  const short = consumers.filter(({ usable }) => usable !== null && expected !== null && usable < expected);
  if (!short[0] || expected === null) return undefined;
  const { usable } = short[0];
  return `${has(short)} only ${short.every((each) => each.usable === usable) ? usable : "some"} of the ${readyEndpoints(expected)}.`;
}

function whenWhole({ consumers, declaration }: Flow): string {
  if (declaration.mode === "load-balancer")
    return `The load balancer answers at ${listed(declaration.mcs?.status.loadBalancer.ingress.flatMap(({ ip, hostname }) => ip ?? hostname ?? []) ?? [])}.`;
  if (declaration.mode === "none") return "This service is no longer declared.";
  if (isExternalName(declaration.service))
    return `${has(consumers)} the alias for ${declaration.service?.spec.externalName}.`;
  const expected = consumers[0]?.expected ?? 0;
  return `${has(consumers)} ${expected === 1 ? "the" : "all"} ${readyEndpoints(expected)}.`;
}

function headline({ flow, health, findings }: Diagnosis): string {
  const { consumers, declaration } = flow;
  if (health === "healthy")
    return findings.some(({ converging }) => converging) ? "A change is on its way to the consumers." : whenWhole(flow);
  if (declaration.mode === "none" && !declaration.mcs) return whenWhole(flow);
  if (health === "broken" && consumers.length === 0)
    return declaration.mode === "load-balancer"
      ? "The load balancer serves nothing."
      : "This service reaches no cluster.";
  const lacking = health === "unknown" ? undefined : shortfall(flow);
  if (lacking) return lacking;
  const stale = consumers.filter(({ links }) => links.some((link) => link.stale.length > 0));
  if (health === "degraded" && stale.length > 0) return `${has(stale)} endpoints that are gone.`;
  if (health === "unknown") return "The state of this service is not fully known.";
  return health === "broken"
    ? `${has(consumers.filter(({ service }) => service === null))} no Service.`
    : "Endpoints arrive, but something needs attention.";
}

function reason({ flow, findings }: Diagnosis): string {
  const causes = findings.filter(({ rootCause, severity }) => rootCause && severity !== "info");
  const others = new Set(
    causes
      .slice(1)
      .map(({ code }: Finding) => code)
      .filter((code) => code !== causes[0]?.code),
  ).size;
  if (causes[0])
    return `${causes[0].summary}${others > 0 ? ` There ${others === 1 ? "is" : "are"} ${count(others, "more cause")}.` : ""}`;
  if (findings.some(({ converging }) => converging)) return "It counts as a fault only if it outlasts the grace.";
  if (findings.some(({ covered }) => covered)) return "Fairlead delivers what Karmada does not.";
  return flow.consumers.length > 0 && !isExternalName(flow.declaration.service)
    ? "If calls still fail, the pod network is what is left."
    : "";
}

export const verdictOf = (diagnosis: Diagnosis) => ({ headline: headline(diagnosis), reason: reason(diagnosis) });
