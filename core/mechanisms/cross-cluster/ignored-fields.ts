import type { MultiClusterService } from "../../objects/karmada";
import type { Service } from "../../objects/kubernetes";

// What a MultiClusterService of type CrossCluster can say, and Karmada ignores.

/** The old fields of `spec` that name clusters. */
export function oldFieldsOf({ spec }: MultiClusterService): string[] {
  const { serviceProvisionClusters, serviceConsumptionClusters, range } = spec;
  return Object.entries({ serviceProvisionClusters, serviceConsumptionClusters, range: range.clusterNames })
    .filter(([, names]) => names.length > 0)
    .map(([field]) => field);
}

/** The Service's ports that `spec.ports` leaves out. */
export const unlistedPorts = ({ spec }: MultiClusterService, service: Service) =>
  service.spec.ports.filter(({ port }) => spec.ports.length > 0 && !spec.ports.some((listed) => listed.port === port));
