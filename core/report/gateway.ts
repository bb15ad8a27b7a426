import type { Finding } from "../findings/finding";
import type { Flow } from "../flow/types";
import { hostPort } from "../gateway/hosts";
import { gatewayStatus, wantsGateway } from "../gateway/status";

import type { ServiceReport } from "./types";

/** With their ports, where our gateway tells them. */
export function addressesToCall(flow: Flow, findings: Finding[]): string[] {
  const listeners = gatewayView(flow, findings)?.listeners ?? [];
  if (listeners.length > 0) return listeners.map(({ address }) => address);
  return flow.declaration.mcs?.status.loadBalancer.ingress.flatMap(({ ip, hostname }) => ip || hostname || []) ?? [];
}

/** What a gateway that has stopped last published says nothing of now. */
export function gatewayView(flow: Flow, findings: Finding[]): ServiceReport["gateway"] {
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
