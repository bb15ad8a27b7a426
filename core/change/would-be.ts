import { diagnose } from "../diagnosis/diagnose";
import type { Facts } from "../fleet/facts";
import { HUB, latest } from "../fleet/reader";
import { serviceTopic } from "../fleet/topics";
import { wrapReader } from "../fleet/wrap-reader";
import { karmadaCopyName } from "../flow/copies";
import { bindingOf } from "../flow/works";
import type { Clusters, ServiceForm } from "../form/service-form";
import { msg } from "../language/text";
import { excludingTaint } from "../objects/clusters";
import { ANNOTATION, DERIVED_PREFIX, FINALIZER, LABEL, SLICE_MANAGER } from "../objects/keys";
import { parseObject } from "../objects/kinds";
import type { EndpointSlice, Service } from "../objects/kubernetes";
import { named } from "../objects/meta";
import { declaredPorts, isPodReady, isPodRunning, podAddresses } from "../objects/pods";
import { hasLabels } from "../objects/selectors";
import { isSource, serviceOfSlice } from "../objects/slices";
import { targetsOf } from "../objects/works";
import { unique } from "../util/collections";
import { importPorts, importSpec, multiClusterServiceOf } from "./manifests";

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

/** The objects that would be there once Karmada has done its part, by cluster and kind. Undefined stands for unknown. */
function imagine(
  facts: Facts,
  form: ServiceForm,
  service: Service,
  bindsService: boolean,
): Map<string, object[] | undefined> {
  const { id } = facts;
  const metadata = { namespace: id.namespace, name: id.name };
  const records = latest(facts.inCluster(HUB, "Cluster")) ?? [];
  const resolve = (clusters: Clusters) =>
    records.map((record) => record.metadata.name).filter((name) => clusters === "all" || clusters.includes(name));
  const [providers, consumers] = [
    resolve(form.providers),
    form.goal === "load-balancer" ? [] : resolve(form.consumers),
  ];
  const imports = form.goal === "import";
  const hasNamespace = (cluster: string) => facts.inNamespace(cluster, "Namespace").items?.length !== 0;
  const alreadyBound = targetsOf(bindingOf(facts, "Service"));
  const schedulable = (cluster: string) => alreadyBound.includes(cluster) || !excludingTaint(named(records, cluster));
  const serviceTargets = bindsService
    ? unique([...providers, ...(imports ? [] : consumers)]).filter(schedulable)
    : alreadyBound;
  const derived = {
    metadata: { ...metadata, name: DERIVED_PREFIX + id.name },
    spec: { ports: importPorts(service), clusterIP: form.headless ? "None" : undefined },
  };
  const binding = (kind: string, name: string, clusters: string[]) => ({
    metadata: { ...metadata, name: `${name}-${kind.toLowerCase()}` },
    spec: { resource: { kind, name }, clusters: clusters.map((name) => ({ name })) },
  });

  const objects = new Map<string, object[] | undefined>([
    [`${HUB} Work`, undefined],
    [`${HUB} EndpointSlice`, undefined],
  ]);
  const derivedTargets =
    imports && (!form.headless || form.sync)
      ? consumers.filter((cluster) => !excludingTaint(named(records, cluster)))
      : [];
  const importBindings = imports
    ? [
        binding("ServiceExport", id.name, providers),
        binding("ServiceImport", id.name, consumers),
        binding("Service", derived.metadata.name, derivedTargets),
      ]
    : [];
  objects.set(`${HUB} ResourceBinding`, [binding("Service", id.name, serviceTargets), ...importBindings]);
  if (imports) {
    objects
      .set(`${HUB} ServiceExport`, [{ metadata }])
      .set(`${HUB} ServiceImport`, [{ metadata, spec: importSpec(form, service) }])
      .set(`${HUB} Service`, [service, derived]);
  } else {
    const status = latest(facts.ofService(HUB, "MultiClusterService"))?.[0]?.status;
    objects.set(`${HUB} MultiClusterService`, [
      {
        spec: multiClusterServiceOf(form, service).spec,
        status,
        metadata: { ...metadata, finalizers: [FINALIZER.mcs] },
      },
    ]);
  }

  const sources = new Map(
    unique([...providers, ...consumers]).map((cluster) => [cluster, sourcesIn(facts, cluster, service)]),
  );
  for (const [cluster, own] of sources) {
    const present = facts.ofService(cluster, "Service").items;
    const served = hasNamespace(cluster) && serviceTargets.includes(cluster) ? service : named(present, id.name);
    const copies = (consumers.includes(cluster) && hasNamespace(cluster) ? providers : [])
      .filter((provider) => imports || provider !== cluster)
      .flatMap((provider) =>
        (sources.get(provider) ?? []).map((source) => ({
          ...source,
          metadata: {
            ...metadata,
            name: karmadaCopyName(id, provider, source.metadata.name),
            annotations: { [ANNOTATION.provisionCluster]: provider },
            labels: {
              [LABEL.serviceName]: imports ? derived.metadata.name : id.name,
              [LABEL.sliceManager]: imports ? SLICE_MANAGER.import : SLICE_MANAGER.dispatch,
            },
          },
        })),
      );
    objects.set(
      `${cluster} Service`,
      present && [
        ...(served ? [served] : []),
        ...(derivedTargets.includes(cluster) && hasNamespace(cluster) ? [derived] : []),
      ],
    );
    if (own) objects.set(`${cluster} EndpointSlice`, [...(served ? own : []), ...copies]);
    else objects.set(`${cluster} EndpointSlice`, undefined);
    objects.set(`${cluster} ServiceExport`, undefined);
  }
  return objects;
}

/** The diagnosis of the service that the form describes, by the same rules as for one that exists. */
export function diagnoseWouldBe(facts: Facts, form: ServiceForm, service: Service, bindsService: boolean) {
  const { fleet, id } = facts;
  const imagined = imagine(facts, form, service, bindsService);
  const reader = wrapReader(fleet, {
    holders: () => [],
    read(cluster, kind, topic) {
      const key = `${cluster} ${kind}`;
      if (topic !== serviceTopic(id) || !imagined.has(key)) return fleet.read(cluster, kind, topic);
      const items = imagined.get(key)?.map((object) => parseObject(kind, object));
      return items
        ? { items }
        : {
            unknown: facts.ofService(cluster, "Service").unknown ?? {
              why: "not-captured",
              message: msg`Its Pods cannot be read.`,
            },
          };
    },
  });
  return diagnose(reader, id, facts.now);
}
