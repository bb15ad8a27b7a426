import { CATALOGUE } from "../../findings/catalogue";
import type { Finding } from "../../findings/finding";
import type { LoadBalancer } from "../../flow/declaration";
import { failureKey } from "../../flow/engine-status";
import type { Flow } from "../../flow/types";
import type { Check } from "../../form/proposal";
import { requestedPorts } from "../../gateway/ports";
import { gatewayStatus, parseReport } from "../../gateway/status";
import { msg } from "../../language/text";
import type { Service } from "../../objects/kubernetes";
import { memberChecks, permissionCheck } from "../common/karmada-checks";
import { STAYS_IN_KARMADA } from "../common/karmada-create";
import { fleetAfter, registeredAmong } from "../common/karmada-would-be";
import { clusterTargets, mcsAuthoring, mcsRemoval } from "../common/mcs-form";

/** What the gateway would say, as far as that can be told before the service exists. */
function gatewayChecks(flow: Flow, service: Service): Check[] {
  const { declaration } = flow;
  const { running, published } = gatewayStatus(flow);
  const reports = Object.entries(published?.data ?? {}).flatMap(([key, json]) =>
    key === failureKey(flow.id) ? [] : (parseReport(json) ?? []),
  );
  const taken = (
    declaration.mechanism === "load-balancer" ? requestedPorts(declaration.mcs, service).ports : []
  ).filter(({ port }) => reports.some(({ listeners }) => listeners.some((listener) => listener.port === port)));
  const unserved = service.spec.ports.filter(({ protocol }) => protocol !== "TCP");
  const { type = "ClusterIP" } = service.spec;
  const {
    "gateway-not-running": idle,
    "gateway-port-taken": clash,
    "gateway-protocol-unsupported": protocol,
    "gateway-no-backend": closed,
  } = CATALOGUE;
  const checks: (Omit<Check, "field"> | false)[] = [
    running === false && {
      key: "gateway",
      code: "gateway-not-running",
      severity: "warning",
      message: idle.summary({}),
      fix: idle.fix,
    },
    ...taken.map(({ port }) => ({
      key: `gateway-port@${port}`,
      code: "gateway-port-taken" as const,
      severity: "error" as const,
      message: msg("Another service already uses port {port} of the gateway.", { port }),
      fix: clash.fix,
    })),
    ...unserved.map((port) => ({
      key: `gateway-protocol@${port.port}`,
      code: "gateway-protocol-unsupported" as const,
      severity: unserved.length === service.spec.ports.length ? ("error" as const) : ("warning" as const),
      message: protocol.summary(port),
      fix: protocol.why,
    })),
    type !== "NodePort" &&
      type !== "LoadBalancer" && {
        key: "gateway-backend",
        code: "gateway-no-backend",
        severity: "warning",
        message: msg("The gateway can reach a {type} Service only through its Pods.", { type }),
        fix: closed.fix,
      },
  ];
  return checks.flatMap((check) => (check ? { ...check, field: "sync" } : []));
}

const isLeftToBalancer = ({ code }: Finding) => CATALOGUE[code].preflight === "left-to-balancer";

export const LOAD_BALANCER_AUTHORING = mcsAuthoring({
  goal: "load-balancer",
  specOf: ({ providers, sync }, service) => ({
    types: ["LoadBalancer"],
    ports: service.spec.ports
      .filter(({ protocol }) => !sync || protocol === "TCP")
      .map(({ name, port }) => ({ name: name || `port-${port}`, port })),
    providerClusters: clusterTargets(providers),
  }),
  foresee(facts, form, context, given) {
    const providers = registeredAmong(facts, form.providers);
    if (!form.sync)
      return {
        fleet: fleetAfter(facts, { ...given, providers, consumers: [] }),
        hub: { lines: [msg("Needs an outside provider")] },
        revise: (findings) =>
          findings.map((each) => (isLeftToBalancer(each) ? { ...each, severity: "warning" } : each)),
        checks: (_, ofFindings) => ofFindings,
      };
    // For a service that the gateway serves, our engine brings the Service to the providers.
    return {
      fleet: fleetAfter(facts, { ...given, providers, consumers: [], receivers: providers }),
      hub: { title: msg("Gateway"), lines: [msg("Would balance the connections")] },
      revise: (findings) => findings.filter((each) => !isLeftToBalancer(each)),
      checks: (flow, ofFindings) => [
        ...ofFindings,
        ...gatewayChecks(flow, given.service),
        ...permissionCheck(facts, form, context),
        ...flow.declaration.providers.flatMap((cluster) => memberChecks(facts, given.service, context, cluster, false)),
      ],
    };
  },
});

export const loadBalancerRemoval = ({ declaration: { mcs, optedIn } }: Flow<LoadBalancer>) =>
  mcsRemoval(mcs, [
    optedIn
      ? msg("Its ports on the gateway will be closed. Calls to them will fail.")
      : msg("The load balancer will be removed by its provider."),
    STAYS_IN_KARMADA,
  ]);
