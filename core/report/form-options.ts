import { sortBy, sum } from "es-toolkit";
import type { FormOptions } from "../api/types";
import { factsOf } from "../fleet/facts";
import { isPlainHub } from "../fleet/hub";
import { type FleetReader, HUB, latest } from "../fleet/reader";
import { DEFAULT_KIND, SERVICE_KINDS } from "../fleet/service-kinds";
import { CLUSTER_TOPIC, serviceTopic } from "../fleet/topics";
import { workloadsSelectedBy } from "../flow/backends";
import { isHeadless } from "../flow/usable";
import { portsFor, selectorFor } from "../form/new-service";
import { isKnownNotReady } from "../objects/clusters";
import { DERIVED_PREFIX } from "../objects/keys";
import type { Service, Workload } from "../objects/kubernetes";
import { named, type ServiceName } from "../objects/meta";
import { isPodRunning } from "../objects/pods";
import { hasLabels, selectsPods } from "../objects/selectors";
import { formatPort } from "../report/report";
import { groupBy, sortedUnique } from "../util/collections";

const isInfrastructure = ({ metadata: { namespace = "", name } }: Service | Workload) =>
  /^(kube|karmada)-/.test(namespace) ||
  (namespace === "default" && name === "kubernetes") ||
  name.startsWith(DERIVED_PREFIX);

const nameOf = ({ metadata: { namespace = "", name } }: Service | Workload) => ({ namespace, name });

const byName = <T extends ServiceName>(items: T[]) => sortBy(items, [({ namespace, name }) => `${namespace} ${name}`]);

/** The workloads that no Service is named after or selects. */
function withoutService(workloads: readonly Workload[], services: readonly Service[]): Workload[] {
  const byNamespace = groupBy(services, ({ metadata }) => metadata.namespace);
  const taken = new Set(services.map((service) => serviceTopic(nameOf(service))));
  return workloads
    .filter((workload) => !taken.has(serviceTopic(nameOf(workload))))
    .filter(
      ({ metadata, spec }) =>
        !byNamespace.get(metadata.namespace)?.some((service) => selectsPods(service, spec.template.metadata.labels)),
    );
}

/** Counts the Pods in a member. For one that cannot be read, it takes the count from Karmada's bindings. */
function podCounter(fleet: FleetReader, chosen: Service | Workload | undefined, now: number) {
  const selector = chosen?.kind === "Service" ? chosen.spec.selector : chosen ? selectorFor(chosen) : {};
  if (!chosen || Object.keys(selector).length === 0) return () => ({ pods: null, loading: false });
  const facts = factsOf(fleet, { kind: DEFAULT_KIND, ...nameOf(chosen) }, now);
  const reported = workloadsSelectedBy(facts, selector).flatMap(
    ({ binding }) => binding?.status.aggregatedStatus ?? [],
  );
  return (cluster: string) => {
    const { items, unknown } = facts.inNamespace(cluster, "Pod");
    const fromBindings =
      sum(
        reported.filter(({ clusterName }) => clusterName === cluster).map(({ status }) => status.readyReplicas ?? 0),
      ) || null;
    return {
      pods:
        items?.filter((pod) => isPodRunning(pod) && hasLabels(pod.metadata.labels, selector)).length ?? fromBindings,
      loading: unknown?.why === "loading",
    };
  };
}

/** `chosen` is `namespace/name` of the Service or the workload whose Pods are counted. */
export function formOptions(
  fleet: FleetReader,
  { services, workloads }: { services: readonly Service[]; workloads: readonly Workload[] },
  chosen: string | undefined,
  now: number,
): FormOptions {
  const countIn = podCounter(
    fleet,
    [...services, ...workloads].find((each) => serviceTopic(nameOf(each)) === chosen),
    now,
  );
  const records = latest(fleet.read(HUB, "Cluster", CLUSTER_TOPIC));
  const names = sortedUnique(
    isPlainHub(fleet) ? fleet.members() : (records ?? []).map(({ metadata }) => metadata.name),
  );
  const counts = names.map(countIn);
  return {
    services: byName(
      services
        .filter((service) => !isInfrastructure(service))
        .map((service) => ({
          ...nameOf(service),
          ports: service.spec.ports.map(formatPort),
          headless: isHeadless(service),
          sharedAs: SERVICE_KINDS.filter(
            (kind) => latest<unknown>(fleet.read(HUB, kind, serviceTopic(nameOf(service))))?.length,
          ),
        })),
    ),
    workloads: byName(
      withoutService(workloads, services)
        .filter((workload) => !isInfrastructure(workload))
        .map((workload) => ({ ...nameOf(workload), kind: workload.kind, ports: portsFor(workload).map(formatPort) })),
    ),
    clusters: names.map((name, index) => {
      const record = named(records, name);
      return {
        name,
        ready: !isKnownNotReady(record),
        mode: record?.spec.syncMode,
        pods: counts[index]?.pods ?? null,
      };
    }),
    loading: counts.some(({ loading }) => loading),
  };
}
