import type { ServiceReport } from "../../api/types";
import type { Finding } from "../../findings/finding";
import type { Standing } from "../../findings/standing";
import type { LoadBalancer } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { hostPort } from "../../gateway/hosts";
import { gatewayStatus } from "../../gateway/status";
import { msg, type Text } from "../../language/text";
import { listed } from "../../language/words";
import { MCS_VIEW } from "../common/karmada-view";
import type { Viewing } from "../mechanism";
import { wantsGateway } from "./declare";

/** With their ports, where our gateway tells them. */
function addressesToCall(flow: Flow<LoadBalancer>, findings: Finding[]): string[] {
  const listeners = gatewayView(flow, findings)?.listeners ?? [];
  if (listeners.length > 0) return listeners.map(({ address }) => address);
  return flow.declaration.mcs.status.loadBalancer.ingress.flatMap(({ ip, hostname }) => ip || hostname || []);
}

/** The listeners of a gateway that has stopped are left out, because its last report may no longer be true. */
function gatewayView(flow: Flow<LoadBalancer>, findings: Finding[]): ServiceReport["gateway"] {
  if (!wantsGateway(flow) || findings.some(({ code }) => code === "gateway-yields")) return undefined;
  const { running = null, report } = gatewayStatus(flow);
  const listeners =
    running && report
      ? report.listeners.map((listener) => ({
          ...listener,
          address: hostPort({ host: report.address, port: listener.port }),
        }))
      : [];
  return { running, listeners };
}

function effectOnClients(
  flow: Flow<LoadBalancer>,
  { health, starting, held, supply }: Partial<Standing>,
  findings: Finding[],
): Text {
  if (starting) return msg("The load balancer is new, and serves nothing yet.");
  if (held) return msg("The load balancer served nothing when it could last be checked.");
  if (supply === "doubted") return msg("The load balancer has no backend that is known to be alive.");
  if (health === "broken") return msg("The load balancer serves nothing.");
  const toCall = addressesToCall(flow, findings);
  const [addresses, count] = [listed(toCall), toCall.length];
  if (supply !== "live")
    return msg(
      "The load balancer has the {count, plural, =1 {address} other {addresses}} {addresses}, and its backends cannot be checked.",
      { addresses, count },
    );
  if (findings.some(({ severity }) => severity === "error"))
    return msg("Calls to the load balancer at {addresses} may fail.", { addresses });
  // Only our own gateway tells whether its backends answer.
  return gatewayView(flow, findings)?.listeners.some(({ clusters }) => clusters.some(({ up }) => up > 0))
    ? msg("The load balancer answers at {addresses}.", { addresses })
    : msg(
        "The load balancer has the {count, plural, =1 {address} other {addresses}} {addresses}, and ready backends.",
        { addresses, count },
      );
}

export const LOAD_BALANCER_VIEW: Viewing<LoadBalancer> = {
  ...MCS_VIEW,
  showsWorks: false,
  hubTitle: (flow, findings) => (gatewayView(flow, findings) ? msg("Gateway") : msg("Load balancer")),
  hubLines(flow, findings) {
    const addresses = addressesToCall(flow, findings);
    return addresses.length > 0 ? addresses.slice(0, 3) : [msg("No address")];
  },
  effectWithoutConsumers: effectOnClients,
  gatewayOf: gatewayView,
};
