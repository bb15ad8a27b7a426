import type { EndpointView, Presence } from "../api/types";
import { dnsName } from "../flow/declaration";
import type { Consumer, Flow, Link, Provider, Route } from "../flow/types";
import { isHeadless } from "../flow/usable";
import { mechanismOf } from "../mechanisms";
import type { EndpointSlice } from "../objects/kubernetes";
import { type Endpoint, endpointsOf, foreignManager } from "../objects/slices";
import { getOrCreate } from "../util/collections";
import { heldOnHub } from "./hub-endpoints";

/** One consumer's routes, by the cluster that they lead to and then by address. */
interface Column {
  consumer: Consumer;
  routes: Map<string, Map<string, Route>>;
  links: Map<string, Link>;
}

function columnOf(consumer: Consumer): Column {
  const routes = new Map<string, Map<string, Route>>();
  for (const route of consumer.routes())
    getOrCreate(routes, route.origin, () => new Map()).set(route.endpoint.address, route);
  return { consumer, routes, links: new Map(consumer.links.map((link) => [link.provider.cluster, link])) };
}

/**
 * The table reads the routes that the counts come from. `source` is the endpoint as its provider has it, if it does.
 */
function presenceIn({ consumer, routes, links }: Column, origin: string, address: string, source?: Endpoint): Presence {
  if (consumer.supply === "unread") return "unknown";
  const link = links.get(origin);
  const route = routes.get(origin)?.get(address);
  // A ready endpoint that the consumer holds as terminating is only a last resort, and counts as missing.
  if (route && (route.endpoint.ready || !source?.ready))
    return route.liveness === "dead" ? "stale" : link || origin !== consumer.cluster ? "present" : "local";
  if (!source || source.stillServing) return "absent";
  if (source.ready) return link?.missing.includes(source) ? "missing" : "unusable";
  if (!link) return "local";
  const copied = link.copies?.some(({ slice }) => endpointsOf(slice).some((each) => each.address === address));
  return copied ? "present" : "absent";
}

function exceptionsOf(columns: Column[], origin: string, address: string, source?: Endpoint) {
  const found: [string, Exclude<Presence, "present">][] = [];
  for (const column of columns) {
    const presence = presenceIn(column, origin, address, source);
    if (presence !== "present") found.push([column.consumer.cluster, presence]);
  }
  return Object.fromEntries(found);
}

// No spread: V8 is many times slower at adding fields to one, and a service may have thousands of rows.
const rowOf = (
  { address, pod, hostname, stillServing }: Route["endpoint"],
  slice: EndpointSlice,
  provider: string,
  {
    dnsName,
    condition,
    verified,
    exceptions,
    onControlPlane,
  }: Pick<EndpointView, "dnsName" | "condition" | "verified" | "exceptions" | "onControlPlane">,
): EndpointView => ({
  address,
  pod,
  hostname,
  provider,
  managedBy: foreignManager(slice),
  dnsName,
  condition,
  serving: (stillServing && condition === "terminating") || undefined,
  verified,
  exceptions,
  onControlPlane,
});

const conditionOf = ({ ready, terminating }: Route["endpoint"]) =>
  ready ? "ready" : terminating ? "terminating" : "not-ready";

function providerRows(flow: Flow, columns: Column[], provider: Provider): EndpointView[] {
  const { cluster, endpoints, verified } = provider;
  const { hubCopiesOf } = mechanismOf(flow).viewing;
  const hub = hubCopiesOf && heldOnHub(provider, hubCopiesOf(flow, provider));
  const headless = flow.declaration.headless || flow.consumers.some(({ service }) => service && isHeadless(service));
  const listed = endpoints.map((endpoint) =>
    rowOf(endpoint, endpoint.slice, cluster, {
      dnsName: headless && endpoint.hostname ? `${endpoint.hostname}.${dnsName(flow)}` : undefined,
      condition: conditionOf(endpoint),
      verified,
      exceptions: exceptionsOf(columns, cluster, endpoint.address, endpoint),
      onControlPlane: hub?.presenceOf(endpoint),
    }),
  );
  if (!hub) return listed;
  const unlisted = hub.unlisted.map((endpoint) =>
    rowOf(endpoint, endpoint.slice, cluster, {
      condition: verified ? "gone" : "ready",
      verified,
      exceptions: {},
      onControlPlane: hub.presenceOf(endpoint),
    }),
  );
  return [...listed, ...unlisted];
}

/** Addresses that get calls though no provider lists them: dead ones, a consumer's own, and another system's. */
function unlistedRows({ providers }: Flow, columns: Column[]): EndpointView[] {
  const listed = new Map(
    providers.map(({ cluster, endpoints }) => [cluster, new Set(endpoints.map(({ address }) => address))]),
  );
  const rows: EndpointView[] = [];
  for (const column of columns)
    for (const [origin, routes] of column.routes) {
      const addresses = getOrCreate(listed, origin, () => new Set<string>());
      for (const [address, { endpoint, slice, liveness }] of routes) {
        if (addresses.has(address)) continue;
        addresses.add(address);
        rows.push(
          rowOf(endpoint, slice, origin, {
            condition: liveness === "dead" ? "gone" : conditionOf(endpoint),
            verified: liveness !== "unverified",
            exceptions: exceptionsOf(columns, origin, address),
          }),
        );
      }
    }
  return rows;
}

export function endpointRows(flow: Flow): EndpointView[] {
  const columns = flow.consumers.map(columnOf);
  return [
    ...flow.providers.flatMap((provider) => providerRows(flow, columns, provider)),
    ...unlistedRows(flow, columns),
  ];
}
