import { sortBy } from "es-toolkit";
import type { ObjectOf } from "../objects/kinds";
import type { Pod, Service, ServicePort } from "../objects/kubernetes";
import { declaredPorts, podAddresses } from "../objects/pods";
import type { Endpoint } from "../objects/slices";
import { nameHash } from "../objects/works";
import { groupBy } from "../util/collections";
import { isHostname, parseHost } from "./hosts";
import type { Target } from "./types";

// Anyone who may write a slice can put any address in it. So slices only choose among Nodes and Pods, and weigh them.

type Node = ObjectOf<"Node">;

/** A hostname's addresses, or undefined while they are being looked up. */
export type Resolve = (hostname: string) => readonly string[] | undefined;

/** Each Node leads to every endpoint, so more of them would only add health checks. */
export const MAX_NODES = 16;

const isReady = ({ status }: Node) => status.conditions.every((condition) => condition.status === "True");

function hostOfNode({ status }: Node, { spec: { ipFamilies } }: Service): string | undefined {
  return ["InternalIP", "ExternalIP"]
    .flatMap((wanted) => status.addresses.filter(({ type }) => type === wanted))
    .flatMap(({ address }) => parseHost(address) ?? [])
    .find((host) => ipFamilies.length === 0 || ipFamilies.includes(host.includes(":") ? "IPv6" : "IPv4"));
}

export function nodeTargets(nodes: readonly Node[], service: Service, port: number, endpoints: Endpoint[]): Target[] {
  const addressed = nodes.flatMap((node) => {
    const host = hostOfNode(node, service);
    return host ? { node, host } : [];
  });
  if (service.spec.externalTrafficPolicy === "Local") {
    const byNode = groupBy(endpoints, ({ nodeName }) => nodeName);
    return addressed.flatMap(({ node, host }) => {
      const local = byNode.get(node.metadata.name);
      return local ? { host, port, endpoints: local.length } : [];
    });
  }
  const ready = addressed.filter(({ node }) => isReady(node));
  // By hash, so that services spread over the Nodes, and a Node that joins displaces at most one.
  return sortBy(
    (ready.length > 0 ? ready : addressed).map(({ host }) => ({
      host,
      rank: nameHash(`${host} ${service.metadata.namespace}/${service.metadata.name}`),
    })),
    [({ rank }) => [...rank].reverse().join("")],
  )
    .slice(0, MAX_NODES)
    .map(({ host }) => ({ host, port }));
}

/** The port is the Service's `targetPort`, and not the slice's. */
export function podTargets(pods: Pod[], { port, targetPort = port }: ServicePort, endpoints: Endpoint[]): Target[] {
  const byAddress = new Map(pods.flatMap((pod) => podAddresses(pod).map((address) => [address, pod])));
  return endpoints.flatMap(({ address }) => {
    const [pod, host] = [byAddress.get(address), parseHost(address)];
    if (!pod || !host) return [];
    const number =
      typeof targetPort === "number"
        ? targetPort
        : declaredPorts(pod).find(({ name, protocol }) => name === targetPort && protocol === "TCP")?.containerPort;
    return number ? { host, port: number, endpoints: 1 } : [];
  });
}

/** Undefined while a hostname is being looked up. */
export function loadBalancerTargets(service: Service, port: number, resolve: Resolve): Target[] | undefined {
  const ingress = service.spec.type === "LoadBalancer" ? (service.status?.loadBalancer.ingress ?? []) : [];
  const found = ingress.map(({ ip, hostname = "" }) => (ip ? [ip] : isHostname(hostname) ? resolve(hostname) : []));
  if (found.includes(undefined)) return undefined;
  return found
    .flatMap((addresses = []) => addresses.flatMap((address) => parseHost(address) ?? []))
    .map((host) => ({ host, port }));
}
