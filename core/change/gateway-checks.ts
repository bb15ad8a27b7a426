import { CATALOGUE } from "../findings/catalogue";
import { failureKey } from "../flow/engine-status";
import type { Flow } from "../flow/types";
import { requestedPorts } from "../gateway/ports";
import { gatewayStatus, parseReport } from "../gateway/status";
import { msg } from "../language/text";
import type { Service } from "../objects/kubernetes";
import type { Check } from "./types";

/** What the gateway would say, as far as that can be told before the service exists. */
export function gatewayChecks(flow: Flow, service: Service): Check[] {
  const { mcs } = flow.declaration;
  const { running, published } = gatewayStatus(flow);
  const reports = Object.entries(published?.data ?? {}).flatMap(([key, json]) =>
    key === failureKey(flow.id) ? [] : (parseReport(json) ?? []),
  );
  const taken = (mcs ? requestedPorts(mcs, service).ports : []).filter(({ port }) =>
    reports.some(({ listeners }) => listeners.some((listener) => listener.port === port)),
  );
  const unserved = service.spec.ports.filter(({ protocol }) => protocol !== "TCP");
  const { type = "ClusterIP" } = service.spec;
  const {
    "gateway-not-running": idle,
    "gateway-port-taken": clash,
    "gateway-protocol-unsupported": protocol,
    "gateway-no-backend": closed,
  } = CATALOGUE;
  const checks: (Omit<Check, "field"> | false)[] = [
    running === false && { key: "gateway", severity: "warning", message: idle.summary({}), fix: idle.fix },
    ...taken.map(({ port }) => ({
      key: `gateway-port@${port}`,
      severity: "error" as const,
      message: msg`Another service has port ${port} of the gateway.`,
      fix: clash.fix,
    })),
    ...unserved.map((port) => ({
      key: `gateway-protocol@${port.port}`,
      severity: unserved.length === service.spec.ports.length ? ("error" as const) : ("warning" as const),
      message: protocol.summary(port),
      fix: protocol.why,
    })),
    type !== "NodePort" &&
      type !== "LoadBalancer" && {
        key: "gateway-backend",
        severity: "warning",
        message: msg`The gateway can reach a ${type} Service only through its Pods.`,
        fix: closed.fix,
      },
  ];
  return checks.flatMap((check) => (check ? { ...check, field: "sync" } : []));
}
