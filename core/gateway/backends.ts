import { sortBy, uniqBy } from "es-toolkit";
import type { Unknown } from "../fleet/reader";
import { selectedPods, selectorIn } from "../flow/backends";
import type { Flow, Provider } from "../flow/types";
import type { Service, ServicePort } from "../objects/kubernetes";
import { samePort } from "../objects/slices";
import { hostPort, isPort } from "./hosts";
import type { BackendKind, Refusal } from "./status";
import { loadBalancerTargets, nodeTargets, podTargets, type Resolve } from "./targets";
import type { Backends, GatewaySettings, Target } from "./types";

export interface BackendOptions extends GatewaySettings {
  resolve: Resolve;
}

/** Empty where the provider does not have the Service yet. */
interface Found {
  backends?: Backends;
  refusal?: Refusal;
  unknown?: Unknown;
}

const LOOKING_UP: Unknown = { why: "loading", message: "Its load balancer's name is being looked up." };

/** An override policy may have changed the port's number or its name. */
function portIn({ spec }: Service, wanted: ServicePort): ServicePort | undefined {
  const tcp = spec.ports.filter(({ protocol }) => protocol === "TCP");
  return tcp.find(({ name }) => name === wanted.name) ?? tcp.find(({ port }) => port === wanted.port);
}

/** kube-proxy ignores slices of address type FQDN. A dual-stack Pod is in two slices, and counts once. */
const readyOn = ({ endpoints }: Provider, port: ServicePort) =>
  uniqBy(
    endpoints.filter(
      ({ ready, slice }) => ready && slice.addressType !== "FQDN" && slice.ports.some((each) => samePort(each, port)),
    ),
    ({ pod, address }) => pod ?? address,
  );

/** The targets that the listener on `listening` may have, each once and in order. */
export function usableTargets(targets: Target[], listening: number, { address, bind }: GatewaySettings): Target[] {
  // As its own backend, the gateway would loop until it had no connections left.
  const isGateway = ({ host, port }: Target) => port === listening && [address, bind].includes(host);
  return sortBy(
    uniqBy(targets, hostPort).filter((target) => isPort(target.port) && !isGateway(target)),
    [hostPort],
  );
}

/** How one port reaches one provider: by its Pods where that is allowed, its load balancer, or else its Nodes. */
export function findBackends(flow: Flow, provider: Provider, wanted: ServicePort, options: BackendOptions): Found {
  const { cluster, service, unreadable } = provider;
  if (unreadable || !service) return { unknown: unreadable };
  const refusal: Refusal = { reason: "no-backend", cluster, serviceType: service.spec.type ?? "ClusterIP" };
  const port = portIn(service, wanted);
  if (!port) return { refusal };

  const endpoints = readyOn(provider, port);
  const usable = (targets: Target[]) => usableTargets(targets, wanted.port, options);
  const through = (kind: BackendKind, targets: Target[], count = endpoints.length): Found => ({
    backends: { cluster, kind, endpoints: count, targets: count > 0 ? targets : [] },
  });

  if (options.podBackends && selectorIn(flow, provider)) {
    const pods = selectedPods(flow, provider);
    if (!pods) return { unknown: flow.facts.inNamespace(cluster, "Pod").unknown };
    const targets = usable(podTargets(pods, port, endpoints));
    return through("pod", targets, targets.length);
  }
  const balancers = loadBalancerTargets(service, port.port, (name) =>
    name === options.address ? [] : options.resolve(name),
  );
  if (!balancers) return { unknown: LOOKING_UP };
  if (usable(balancers).length > 0) return through("load-balancer", usable(balancers));
  if (!port.nodePort) return { refusal };
  const { items: nodes, unknown } = flow.facts.inCluster(cluster, "Node");
  return nodes ? through("node-port", usable(nodeTargets(nodes, service, port.nodePort, endpoints))) : { unknown };
}
