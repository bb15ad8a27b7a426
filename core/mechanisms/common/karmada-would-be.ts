import { uniq } from "es-toolkit";
import type { Facts } from "../../fleet/facts";
import { type FleetReader, HUB, latest } from "../../fleet/reader";
import { NAMING } from "../../fleet/service-kinds";
import { serviceTopic } from "../../fleet/topics";
import { wrapReader } from "../../fleet/wrap-reader";
import { karmadaCopyName } from "../../flow/copies";
import { bindingOf } from "../../flow/works";
import { type Clusters, hasCluster } from "../../form/service-form";
import { msg } from "../../language/text";
import { clusterNames } from "../../objects/clusters";
import { ANNOTATION, LABEL } from "../../objects/keys";
import { type Kind, parseObject } from "../../objects/kinds";
import type { EndpointSlice, Service } from "../../objects/kubernetes";
import { named } from "../../objects/meta";
import { declaredPorts, isPodReady, isPodRunning, podAddresses } from "../../objects/pods";
import type { Policy } from "../../objects/policies";
import { hasLabels } from "../../objects/selectors";
import { isSource, serviceOfSlice } from "../../objects/slices";
import { targetsOf } from "../../objects/works";
import { excludingTaint } from "../../placement/clusters";

/** A provider's slices, or those that its Pods would give once the Service is there. */
function sourcesIn(
  facts: Facts,
  cluster: string,
  { metadata: { name, namespace }, spec }: Service,
): EndpointSlice[] | undefined {
  const existing = facts
    .ofService(cluster, "EndpointSlice")
    .items?.filter((slice) => isSource(slice) && serviceOfSlice(slice) === name);
  if (!existing || existing.length > 0 || Object.keys(spec.selector).length === 0) return existing;
  const pods = facts
    .inNamespace(cluster, "Pod")
    .items?.filter((pod) => isPodRunning(pod) && hasLabels(pod.metadata.labels, spec.selector));
  const ports = spec.ports.flatMap(({ name, protocol, port, targetPort = port }) => {
    const number =
      typeof targetPort === "number"
        ? targetPort
        : pods?.flatMap(declaredPorts).find((each) => each.name === targetPort)?.containerPort;
    return number ? { name, protocol, port: number } : [];
  });
  const addressType = spec.ipFamilies[0] ?? "IPv4";
  const endpoints = pods?.map((pod) => ({
    addresses: podAddresses(pod).filter((address) => address.includes(":") === (addressType === "IPv6")),
    conditions: { ready: isPodReady(pod) || spec.publishNotReadyAddresses === true },
    targetRef: { kind: "Pod", name: pod.metadata.name },
  }));
  return (
    endpoints && [
      parseObject("EndpointSlice", {
        metadata: { namespace, name: `${name}-${cluster}`, labels: { [LABEL.serviceName]: name } },
        addressType,
        ports,
        endpoints,
      }),
    ]
  );
}

/** What a form asks of Karmada. */
export interface Placement {
  service: Service;
  providers: string[];
  consumers: string[];
  /** The clusters to which it sends the Service. Undefined where the Service stays bound as it is. */
  receivers?: string[];
  /** The policy that sends it there, where one exists already. */
  policy?: Policy;
  /** The declaring objects on the control plane, by kind. */
  declared: Partial<Record<Kind, object[]>>;
  /** Further objects that get a binding. */
  bound?: { kind: Kind; name: string; clusters: string[] }[];
  /** A Service that is made for the consumers, and the clusters that get it. */
  derived?: { service: object; clusters: string[] };
  copiesOwnSlices?: boolean;
}

const recordsIn = (facts: Facts) => latest(facts.inCluster(HUB, "Cluster")) ?? [];

export const registeredAmong = (facts: Facts, clusters: Clusters) =>
  clusterNames(recordsIn(facts)).filter((name) => hasCluster(clusters, name));

/** `policy` is the one whose tolerations count. A MultiClusterService has none. */
export const isAdmitted = (facts: Facts, cluster: string, policy: Policy | undefined) =>
  !excludingTaint(named(recordsIn(facts), cluster), policy?.spec.placement);

/**
 * The objects that would be there once Karmada has done its part, by cluster and kind. Undefined stands for unknown.
 */
function imagine(facts: Facts, placement: Placement): Map<string, object[] | undefined> {
  const { service, providers, consumers, receivers, declared, bound = [], derived, copiesOwnSlices } = placement;
  const { id } = facts;
  const { namespace } = id;
  const hasNamespace = (cluster: string) => facts.inNamespace(cluster, "Namespace").items?.length !== 0;
  const alreadyBound = targetsOf(bindingOf(facts, "Service"));
  const serviceTargets =
    receivers?.filter((cluster) => alreadyBound.includes(cluster) || isAdmitted(facts, cluster, placement.policy)) ??
    alreadyBound;
  const bindings = [{ kind: "Service", name: id.name, clusters: serviceTargets }, ...bound].map(
    ({ kind, name, clusters }) => ({
      metadata: { namespace, name: `${name}-${kind.toLowerCase()}` },
      spec: {
        ...bindingOf(facts, kind, name)?.spec,
        resource: { kind, name },
        clusters: clusters.map((name) => ({ name })),
        requiredBy: [],
        placement:
          receivers && kind === "Service"
            ? { clusterTolerations: placement.policy?.spec.placement.clusterTolerations }
            : bindingOf(facts, kind, name)?.spec.placement,
      },
    }),
  );
  const onHub = { ...declared, ResourceBinding: bindings, Work: undefined, EndpointSlice: undefined };
  const objects = new Map<string, object[] | undefined>(
    Object.entries(onHub).map(([kind, all]) => [`${HUB} ${kind}`, all]),
  );

  const { servicePrefix, sliceManager } = NAMING[id.kind];
  const sources = new Map(
    uniq([...providers, ...consumers]).map((cluster) => [cluster, sourcesIn(facts, cluster, service)]),
  );
  for (const [cluster, own] of sources) {
    const present = facts.ofService(cluster, "Service").items;
    const served = hasNamespace(cluster) && serviceTargets.includes(cluster) ? service : named(present, id.name);
    const copies = (consumers.includes(cluster) && hasNamespace(cluster) ? providers : [])
      .filter((provider) => copiesOwnSlices || provider !== cluster)
      .flatMap((provider) =>
        (sources.get(provider) ?? []).map((source) => ({
          ...source,
          metadata: {
            namespace,
            name: karmadaCopyName(id, provider, source.metadata.name),
            annotations: { [ANNOTATION.provisionCluster]: provider },
            labels: { [LABEL.serviceName]: servicePrefix + id.name, [LABEL.sliceManager]: sliceManager },
          },
        })),
      );
    objects.set(
      `${cluster} Service`,
      present && [
        ...(served ? [served] : []),
        ...(derived?.clusters.includes(cluster) && hasNamespace(cluster) ? [derived.service] : []),
      ],
    );
    objects.set(`${cluster} EndpointSlice`, own && [...(served ? own : []), ...copies]);
    objects.set(`${cluster} ServiceExport`, undefined);
  }
  return objects;
}

/** The fleet as it would be once Karmada has done what the form asks. */
export function fleetAfter(facts: Facts, placement: Placement): FleetReader {
  const { fleet, id } = facts;
  const imagined = imagine(facts, placement);
  return wrapReader(fleet, {
    holders: () => [],
    read(cluster, kind, topic) {
      const key = `${cluster} ${kind}`;
      if (topic !== serviceTopic(id) || !imagined.has(key)) return fleet.read(cluster, kind, topic);
      const items = imagined.get(key)?.map((object) => parseObject(kind, object));
      if (items) return { items };
      const { unknown } = facts.ofService(cluster, "Service");
      return { unknown: unknown ?? { why: "not-captured", message: msg("Its Pods cannot be read.") } };
    },
  });
}
