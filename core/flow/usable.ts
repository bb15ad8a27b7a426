import type { Facts } from "../fleet/facts";
import type { Service } from "../objects/kubernetes";
import { named } from "../objects/meta";
import { type Endpoint, samePort } from "../objects/slices";

export const isHeadless = (service: Service) => service.spec.clusterIP === "None";

export const isExternalName = (service: Service | null | undefined) => service?.spec.type === "ExternalName";

/** kube-proxy ignores a headless Service, and so does its traffic policy. */
export const keepsTrafficLocal = (service: Service) =>
  service.spec.internalTrafficPolicy === "Local" && !isHeadless(service);

export const acceptsFamily = ({ spec }: Service, { slice }: Endpoint) =>
  spec.ipFamilies.length === 0 || spec.ipFamilies.includes(slice.addressType);

/** A headless Service may have no ports at all, and is then used through DNS alone. */
const matchesPort = ({ spec }: Service, { slice }: Endpoint) =>
  spec.ports.length === 0 || spec.ports.some((port) => slice.ports.some((offered) => samePort(port, offered)));

/** Whether kube-proxy in the cluster would send the Service's traffic to a ready endpoint from `origin`. */
export function canUse(facts: Facts, cluster: string, service: Service, endpoint: Endpoint, origin: string): boolean {
  if (!matchesPort(service, endpoint) || !acceptsFamily(service, endpoint)) return false;
  if (!keepsTrafficLocal(service) || origin === cluster) return true;
  return named(facts.inCluster(cluster, "Node").items, endpoint.nodeName ?? "") !== undefined;
}
