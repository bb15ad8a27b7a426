import { linksFrom } from "../flow/queries";
import type { Consumer, Flow, Link, Provider } from "../flow/types";
import { canUse, isHeadless } from "../flow/usable";
import { type Endpoint, endpointsOf, foreignManager } from "../objects/slices";
import { groupBy } from "../util/collections";
import { dnsName } from "./network";
import type { EndpointView, Presence } from "./types";

/** Looks up the state of one provider's endpoints in one consumer. */
function presenceIn(
  flow: Flow,
  consumer: Consumer,
  provider: Provider,
  link: Link | undefined,
): (endpoint: Endpoint) => Presence {
  const { cluster, service, slices } = consumer;
  const holds = (endpoint: Endpoint) =>
    link?.copies?.some(({ slice }) => endpointsOf(slice).some(({ address }) => address === endpoint.address));
  const missing = link?.missing.length ? new Set(link.missing) : undefined;
  return (endpoint) => {
    if (!slices || service === undefined) return "unknown";
    if (missing?.has(endpoint)) return "missing";
    if (endpoint.ready && !(service && canUse(flow.facts, cluster, service, endpoint, provider.cluster)))
      return "unusable";
    if (!link) return "local";
    if (endpoint.ready) return "present";
    if (link.stale.some(({ address }) => address === endpoint.address)) return "stale";
    return holds(endpoint) ? "present" : "absent";
  };
}

// No spread: V8 is many times slower at adding fields to one, and a service may have thousands of rows.
const rowOf = (
  { address, pod, hostname, slice }: Endpoint,
  provider: string,
  { dnsName, condition, verified, exceptions }: Pick<EndpointView, "dnsName" | "condition" | "verified" | "exceptions">,
): EndpointView => ({
  address,
  pod,
  hostname,
  provider,
  managedBy: foreignManager(slice),
  dnsName,
  condition,
  verified,
  exceptions,
});

function providerRows(flow: Flow, provider: Provider): EndpointView[] {
  const links = new Map(linksFrom(flow, provider).map((link) => [link.consumer, link]));
  const lookups = flow.consumers.map(
    (consumer) => [consumer.cluster, presenceIn(flow, consumer, provider, links.get(consumer.cluster))] as const,
  );
  const exceptionsOf = (endpoint: Endpoint) => {
    const found: [string, Exclude<Presence, "present">][] = [];
    for (const [cluster, lookup] of lookups) {
      const presence = lookup(endpoint);
      if (presence !== "present") found.push([cluster, presence]);
    }
    return Object.fromEntries(found);
  };
  const headless =
    flow.declaration.serviceImport?.spec.type === "Headless" ||
    flow.consumers.some(({ service }) => service && isHeadless(service));
  const live = provider.endpoints.map((endpoint) =>
    rowOf(endpoint, provider.cluster, {
      dnsName: headless && endpoint.hostname ? `${endpoint.hostname}.${dnsName(flow)}` : undefined,
      condition: endpoint.ready ? "ready" : endpoint.terminating ? "terminating" : "not-ready",
      verified: provider.verified,
      exceptions: exceptionsOf(endpoint),
    }),
  );
  const current = new Set(provider.endpoints.map(({ address }) => address));
  const lingering = linksFrom(flow, provider).flatMap(({ consumer, stale }) =>
    stale.filter(({ address }) => !current.has(address)).map((endpoint) => ({ consumer, endpoint })),
  );
  const gone = [...groupBy(lingering, ({ endpoint }) => endpoint.address).values()].map((group) =>
    rowOf(group[0].endpoint, provider.cluster, {
      condition: "gone",
      verified: provider.verified,
      exceptions: Object.fromEntries(
        flow.consumers.map(({ cluster, slices }) => [
          cluster,
          group.some(({ consumer }) => consumer === cluster) ? "stale" : slices ? "absent" : "unknown",
        ]),
      ),
    }),
  );
  return [...live, ...gone];
}

/** Endpoints that another system put in a consumer, and that no provider has. */
function foreignRows(flow: Flow): EndpointView[] {
  const provided = new Set(flow.providers.flatMap(({ endpoints }) => endpoints.map(({ address }) => address)));
  const found = flow.consumers.flatMap(({ cluster, slices = [] }) =>
    slices
      .filter(({ writer }) => writer === "foreign")
      .flatMap(({ slice }) => endpointsOf(slice))
      .filter(({ address }) => !provided.has(address))
      .map((endpoint) => ({ cluster, endpoint })),
  );
  return [...groupBy(found, ({ endpoint }) => endpoint.address).values()].map((group) =>
    rowOf(group[0].endpoint, group[0].cluster, {
      condition: group[0].endpoint.ready ? "ready" : "not-ready",
      verified: true,
      exceptions: Object.fromEntries(
        flow.consumers
          .filter(({ cluster }) => !group.some((each) => each.cluster === cluster))
          .map(({ cluster }) => [cluster, "absent"]),
      ),
    }),
  );
}

export const endpointRows = (flow: Flow) => [
  ...flow.providers.flatMap((provider) => providerRows(flow, provider)),
  ...foreignRows(flow),
];
