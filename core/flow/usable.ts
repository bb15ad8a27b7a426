import type { Facts } from "../fleet/facts";
import { LABEL } from "../objects/keys";
import type { EndpointSlice, Service, SlicePort } from "../objects/kubernetes";
import { named } from "../objects/meta";
import { type Endpoint, samePort } from "../objects/slices";

export const isHeadless = (service: Service) => service.spec.clusterIP === "None";

export const isExternalName = (service: Service | null | undefined) => service?.spec.type === "ExternalName";

/** kube-proxy ignores a headless Service, and so does its traffic policy. */
export const keepsTrafficLocal = (service: Service) =>
  service.spec.internalTrafficPolicy === "Local" && !isHeadless(service);

export const acceptsFamily = ({ spec }: Service, { slice }: Pick<Endpoint, "slice">) =>
  spec.ipFamilies.length === 0 || spec.ipFamilies.includes(slice.addressType);

/** The slice's ports to which the Service leads. kube-proxy skips one that has no number. */
export const portsInUse = ({ spec }: Pick<Service, "spec">, slice: EndpointSlice) =>
  slice.ports.filter((offered) => offered.port !== undefined && spec.ports.some((port) => samePort(port, offered)));

/** A headless Service may have no ports at all, and is then used through DNS alone. */
const matchesPort = ({ spec }: Service, slice: EndpointSlice) =>
  spec.ports.length === 0 || portsInUse({ spec }, slice).length > 0;

/** Why kube-proxy skips a slice, or one of its ports, whatever the Service's IP family. */
export function flawOf(service: Service, slice: EndpointSlice) {
  if (slice.addressType === "FQDN") return "fqdn";
  if (isHeadless(service)) return undefined;
  if (LABEL.headless in slice.metadata.labels) return "headless";
  const isWanted = (offered: SlicePort) => service.spec.ports.some((port) => samePort(port, offered));
  return slice.ports.some((offered) => offered.port === undefined && isWanted(offered)) ? "no-number" : undefined;
}

export function fits(service: Service, slice: EndpointSlice): boolean {
  const flaw = flawOf(service, slice);
  return flaw !== "fqdn" && flaw !== "headless" && matchesPort(service, slice) && acceptsFamily(service, { slice });
}

export const policyAdmits = (
  facts: Facts,
  cluster: string,
  service: Service,
  nodeName: string | undefined,
  origin: string,
) =>
  !keepsTrafficLocal(service) ||
  origin === cluster ||
  named(facts.inCluster(cluster, "Node").items, nodeName ?? "") !== undefined;
