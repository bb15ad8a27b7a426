import { sum, uniqBy } from "es-toolkit";
import { atMember, inNamesake, inObject } from "../../findings/evidence";
import { type Draft, draft, type Evidence, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { readyBackends } from "../../flow/backends";
import { declaredAt, type LoadBalancer } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { gatewayStatus, type Refusal } from "../../gateway/status";
import { ANNOTATION } from "../../objects/keys";
import { timeOf } from "../../objects/meta";
import { groupBy } from "../../util/collections";
import { namespaceFaults } from "../common/cluster-rules";
import { serviceNotFound } from "../common/karmada-rules";
import { deletionStuck, isPlacementRead, loadBalancerUnserved, unregisteredClusters } from "../common/mcs-rules";
import { explainOwnService } from "../common/service-delivery";
import { wantsGateway } from "./declare";

function explainRefusal(flow: Flow<LoadBalancer>, refusal: Refusal, published: Evidence): Draft {
  const inSpec = { evidence: inNamesake(flow, HUB, "MultiClusterService", "spec.ports") };
  switch (refusal.reason) {
    case "port-taken": {
      // Every user of the namespace sees this diagnosis, so it must not name a service of another namespace.
      const by = refusal.by?.startsWith(`${flow.id.namespace}/`) ? refusal.by : undefined;
      return draft("gateway-port-taken", { port: refusal.port, by, program: !refusal.by }, { evidence: published });
    }
    case "port-out-of-range":
      return draft("gateway-port-out-of-range", refusal, inSpec);
    case "protocol":
      return draft("gateway-protocol-unsupported", refusal, inSpec);
    case "port-unknown":
      return draft("gateway-port-unknown", refusal, inSpec);
    case "no-backend":
      return draft("gateway-no-backend", refusal, {
        ...atMember(flow, refusal.cluster),
        since: declaredAt(flow),
        evidence: inNamesake(flow, refusal.cluster, "Service", "spec.type"),
      });
    case "other-provider":
      return draft(
        "gateway-yields",
        {},
        { evidence: inNamesake(flow, HUB, "MultiClusterService", "status.loadBalancer.ingress") },
      );
    case "failed":
      return draft("gateway-failing", {}, { evidence: published, quote: refusal.message });
  }
}

const undelivered = (flow: Flow<LoadBalancer>) =>
  flow.providers
    .filter((provider) => provider.service === null && flow.declaration.service && readyBackends(flow, provider))
    .map(({ cluster }) =>
      draft(
        "gateway-no-backend",
        { cluster },
        {
          ...atMember(flow, cluster),
          since: declaredAt(flow),
          awaitsEngine: true,
          evidence: inNamesake(flow, cluster, "Service", "metadata.name"),
        },
      ),
    );

const gatewayFaults: Rule<LoadBalancer> = (flow) => {
  if (!wantsGateway(flow)) return [];
  const { running, lease, published, report } = gatewayStatus(flow);
  if (running === false) {
    const evidence = lease
      ? inObject(HUB, lease, "spec.holderIdentity, spec.renewTime")
      : inNamesake(flow, HUB, "MultiClusterService", `metadata.annotations[${ANNOTATION.sync}]`);
    return [draft("gateway-not-running", {}, { evidence, since: timeOf(lease?.spec.renewTime) ?? declaredAt(flow) })];
  }
  if (!published || !report) return [];
  const evidence = inObject(HUB, published, "data");
  const dead = report.listeners.flatMap(({ port, clusters }) =>
    clusters.filter(({ up, total }) => total > 0 && up === 0).map((backends) => ({ port, ...backends })),
  );
  return [
    ...uniqBy(
      [...undelivered(flow), ...report.refusals.map((refusal) => explainRefusal(flow, refusal, evidence))],
      ({ code, cluster, summary }) => `${code} ${cluster ?? summary}`,
    ),
    ...[...groupBy(dead, ({ cluster }) => cluster)].map(([cluster, group]) =>
      draft(
        "gateway-backends-down",
        { cluster, ports: group.map(({ port }) => port), backends: sum(group.map(({ total }) => total)) },
        { ...atMember(flow, cluster), evidence, since: declaredAt(flow) },
      ),
    ),
  ];
};

/** The gateway has findings of its own for a provider that lacks the Service. */
const serviceDelivery: Rule<LoadBalancer> = (flow) =>
  wantsGateway(flow) || !flow.declaration.service
    ? []
    : flow.providers
        .filter((provider) => provider.service === null && readyBackends(flow, provider) !== 0)
        .flatMap((provider) =>
          explainOwnService(flow, provider, { placementRead: isPlacementRead(flow), balanced: true }),
        );

export const LOAD_BALANCER_RULES: Rule<LoadBalancer>[] = [
  serviceNotFound,
  unregisteredClusters,
  loadBalancerUnserved,
  deletionStuck,
  namespaceFaults,
  serviceDelivery,
  gatewayFaults,
];
