import { factsOf } from "../fleet/facts";
import { type FleetReader, HUB, latest } from "../fleet/reader";
import { CLUSTER_TOPIC } from "../fleet/topics";
import { workloadsSelectedBy } from "../flow/backends";
import { isClusterReady } from "../objects/clusters";
import { DERIVED_PREFIX } from "../objects/keys";
import type { Service } from "../objects/kubernetes";
import { targetsOf } from "../objects/works";
import { formatPort } from "../report/report";
import { byText, sortedUnique } from "../util/collections";
import type { FormOptions } from "./service-form";

const isInfrastructure = ({ metadata: { namespace = "", name } }: Service) =>
  /^(kube|karmada)-/.test(namespace) ||
  (namespace === "default" && name === "kubernetes") ||
  name.startsWith(DERIVED_PREFIX);

export function formOptions(fleet: FleetReader, services: readonly Service[], now: number): FormOptions {
  return {
    services: services
      .filter((service) => !isInfrastructure(service))
      .map(({ metadata: { namespace = "", name }, spec }) => {
        const facts = factsOf(fleet, { kind: "MultiClusterService", namespace, name }, now);
        const workloads = Object.keys(spec.selector).length > 0 ? workloadsSelectedBy(facts, spec.selector) : [];
        return {
          namespace,
          name,
          ports: spec.ports.map(formatPort),
          shared: Boolean(latest(facts.ofService(HUB, "MultiClusterService"))?.length),
          placedIn: sortedUnique(workloads.flatMap(({ binding }) => targetsOf(binding))),
        };
      })
      .sort(byText(({ namespace, name }) => `${namespace} ${name}`)),
    clusters: (latest(fleet.read(HUB, "Cluster", CLUSTER_TOPIC)) ?? [])
      .map((cluster) => ({ name: cluster.metadata.name, ready: isClusterReady(cluster), mode: cluster.spec.syncMode }))
      .sort(byText(({ name }) => name)),
  };
}
