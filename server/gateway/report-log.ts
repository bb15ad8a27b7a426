import { hostPort } from "@/core/gateway/hosts";
import type { GatewayReport, Refusal } from "@/core/gateway/status";

function explain(refusal: Refusal): string {
  switch (refusal.reason) {
    case "port-taken":
      return `Port ${refusal.port} is taken by ${refusal.by ?? "another program"}.`;
    case "port-out-of-range":
      return `Port ${refusal.port} is outside --port-range ${refusal.range}.`;
    case "protocol":
      return `Port ${refusal.port} is ${refusal.protocol}, and only TCP is served.`;
    case "port-unknown":
      return `spec.ports has ${refusal.port}, which is no port of the Service.`;
    case "no-backend":
      return `The ${refusal.serviceType} Service in ${refusal.cluster} has no NodePort or load-balancer address for it.`;
    case "other-provider":
      return "Another provider wrote its status, so it is left alone.";
    case "failed":
      return refusal.message;
  }
}

const linesOf = ({ address, listeners, refusals }: GatewayReport) => [
  ...listeners.flatMap(({ port, clusters }) => [
    `Serving at ${hostPort({ host: address, port })}.`,
    ...clusters
      .filter(({ total }) => total > 0)
      .map(({ cluster, up }) => `Port ${port} ${up > 0 ? "reaches" : "cannot reach"} ${cluster}.`),
  ]),
  ...refusals.map(explain),
];

/** Logs what is new in each service's report. Endpoints change all day, and are left out. */
export function reportLogger(log: (line: string) => void) {
  let logged = new Map<string, string[]>();
  return (reports: ReadonlyMap<string, GatewayReport>) => {
    const now = new Map([...reports].map(([service, report]) => [service, linesOf(report)]));
    for (const [service, lines] of now) {
      for (const line of lines) if (!logged.get(service)?.includes(line)) log(`${service}: ${line}`);
    }
    for (const service of logged.keys()) if (!now.has(service)) log(`${service}: No longer served.`);
    logged = now;
  };
}
