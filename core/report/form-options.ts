import { sortBy, sum } from "es-toolkit";
import type { FormOptions } from "../api/types";
import { factsOf } from "../fleet/facts";
import { isPlainHub } from "../fleet/hub";
import { type FleetReader, HUB, latest } from "../fleet/reader";
import { DEFAULT_KIND, SERVICE_KINDS } from "../fleet/service-kinds";
import { CLUSTER_TOPIC, serviceTopic } from "../fleet/topics";
import { workloadsSelectedBy } from "../flow/backends";
import { isHeadless } from "../flow/usable";
import { isKnownNotReady } from "../objects/clusters";
import { DERIVED_PREFIX } from "../objects/keys";
import type { Service } from "../objects/kubernetes";
import { named } from "../objects/meta";
import { isPodRunning } from "../objects/pods";
import { hasLabels } from "../objects/selectors";
import { formatPort } from "../report/report";
import { sortedUnique } from "../util/collections";

const isInfrastructure = ({ metadata: { namespace = "", name } }: Service) =>
  /^(kube|karmada)-/.test(namespace) ||
  (namespace === "default" && name === "kubernetes") ||
  name.startsWith(DERIVED_PREFIX);

const nameOf = ({ metadata: { namespace = "", name } }: Service) => ({ namespace, name });

/** Counts the Pods in a member. For one that cannot be read, it takes the count from Karmada's bindings. */
function podCounter(fleet: FleetReader, service: Service | undefined, now: number) {
  const selector = service?.spec.selector ?? {};
  if (!service || Object.keys(selector).length === 0) return () => ({ pods: null, loading: false });
  const facts = factsOf(fleet, { kind: DEFAULT_KIND, ...nameOf(service) }, now);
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

/** `chosen` is `namespace/name` of the Service whose Pods are counted. */
export function formOptions(
  fleet: FleetReader,
  services: readonly Service[],
  chosen: string | undefined,
  now: number,
): FormOptions {
  const countIn = podCounter(
    fleet,
    services.find((service) => serviceTopic(nameOf(service)) === chosen),
    now,
  );
  const records = latest(fleet.read(HUB, "Cluster", CLUSTER_TOPIC));
  const names = sortedUnique(
    isPlainHub(fleet) ? fleet.members() : (records ?? []).map(({ metadata }) => metadata.name),
  );
  const counts = names.map(countIn);
  return {
    services: sortBy(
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
      [({ namespace, name }) => `${namespace} ${name}`],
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
