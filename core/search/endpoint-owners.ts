import { uniq } from "es-toolkit";
import type { Diagnosis } from "../diagnosis/diagnose";
import { providerOfCopy } from "../flow/copies";
import type { Flow, Provider, Route } from "../flow/types";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import type { EndpointSlice } from "../objects/kubernetes";
import type { Endpoint } from "../objects/slices";
import { clusterOfWork } from "../objects/works";
import { groupBy } from "../util/collections";
import { canonical, orphansOf } from "./slices";

const MAX_CLUSTERS = 10;

const holds = ({ endpoints }: EndpointSlice, address: string) =>
  endpoints.some(({ addresses }) => addresses.some((each) => canonical(each) === address));

const ownedIn = (cluster: string, { address, pod }: Pick<Endpoint, "address" | "pod">) =>
  pod
    ? msg("{address} is {pod} in {cluster}", { address, pod, cluster })
    : msg("{address} is an endpoint in {cluster}", { address, cluster });

function inProvider({ cluster, verified }: Provider, endpoint: Endpoint): Text {
  const { address, pod, ready, terminating } = endpoint;
  const isPod = pod !== undefined;
  if (!verified)
    return msg(
      "{address} is {isPod, select, true {{pod}} other {an endpoint}} in {cluster}, as Karmada last collected it",
      { address, isPod, pod, cluster },
    );
  if (ready) return ownedIn(cluster, endpoint);
  return msg(
    "{address} is {isPod, select, true {{pod}} other {an endpoint}} in {cluster}, and is {terminating, select, true {terminating} other {not ready}}",
    { address, isPod, pod, cluster, terminating },
  );
}

function inUse({ endpoint, origin, liveness }: Route, users: string[]): Text {
  if (liveness === "live") return ownedIn(origin, endpoint);
  const [address, consumers, count] = [endpoint.address, listed(users, MAX_CLUSTERS), users.length];
  return liveness === "dead"
    ? msg(
        "{address} came from {origin} and is dead. {consumers} still {count, plural, =1 {sends} other {send}} calls to it",
        { address, origin, consumers, count },
      )
    : msg(
        "{address} came from {origin} and cannot be checked. {consumers} {count, plural, =1 {sends} other {send}} calls to it",
        { address, origin, consumers, count },
      );
}

/** Where calls go to the address, unless that is only to the live endpoint of a provider. */
function routesTo({ consumers }: Flow, address: string, owners: string[]): Text[] {
  const routes = consumers
    .filter(({ slices }) => slices?.some(({ slice }) => holds(slice, address)))
    .flatMap(({ cluster, routes }) =>
      routes()
        .filter(({ endpoint }) => canonical(endpoint.address) === address)
        .filter(({ origin, liveness }) => liveness !== "live" || !owners.includes(origin))
        .map((route) => ({ cluster, route })),
    );
  return [...groupBy(routes, ({ route }) => `${route.origin} ${route.liveness}`).values()].map((uses) =>
    inUse(uses[0].route, uniq(uses.map(({ cluster }) => cluster))),
  );
}

function inOrphans(diagnosis: Diagnosis, address: string): Text[] {
  const { id, facts } = diagnosis.flow;
  const holding = orphansOf(diagnosis).held.filter(({ slice }) => holds(slice, address));
  return [...groupBy(holding, ({ slice }) => slice.metadata.name)].map(([slice, copies]) => {
    const origin = providerOfCopy(id, copies[0].slice, facts.fleet.members());
    const clusters = listed(
      copies.map(({ cluster }) => cluster),
      MAX_CLUSTERS,
    );
    return origin
      ? msg("{address} came from {origin}, and is in the orphaned slice {slice} in {clusters}", {
          address,
          origin,
          slice,
          clusters,
        })
      : msg("{address} is in the orphaned slice {slice} in {clusters}", { address, slice, clusters });
  });
}

/** An address that no provider lists, and to which no call is known to go. */
function leftBehind(diagnosis: Diagnosis, address: string): Text[] {
  const { providers, consumers } = diagnosis.flow;
  const inSlices = [
    ...providers.flatMap(({ cluster, sources = [], verified }) =>
      verified ? sources.map((slice) => ({ cluster, slice })) : [],
    ),
    ...consumers.flatMap(({ cluster, slices = [] }) => slices.map(({ slice }) => ({ cluster, slice }))),
  ].filter(({ slice }) => holds(slice, address));
  const inWorks = [...providers.flatMap(({ collected = [] }) => collected), ...orphansOf(diagnosis).carried].filter(
    ({ slice }) => holds(slice, address),
  );
  return [
    ...[...groupBy(inSlices, ({ slice }) => slice.metadata.name)].map(([slice, places]) =>
      msg("{address} is in the slice {slice} in {clusters}, and gets no calls", {
        address,
        slice,
        clusters: listed(uniq(places.map(({ cluster }) => cluster)), MAX_CLUSTERS),
      }),
    ),
    ...inWorks.map(({ work }) =>
      msg("{address} is in Karmada's Work {work} for {cluster}", {
        address,
        work: work.metadata.name,
        cluster: clusterOfWork(work),
      }),
    ),
  ];
}

/** A sentence for each cluster that has or had the address as an endpoint of the service. */
export function endpointOwners(diagnosis: Diagnosis, address: string): Text[] {
  const { flow } = diagnosis;
  const owning = flow.providers.flatMap((provider) =>
    provider.endpoints
      .filter((each) => canonical(each.address) === address)
      .map((endpoint) => ({ provider, endpoint })),
  );
  const found = [
    ...owning.map(({ provider, endpoint }) => inProvider(provider, endpoint)),
    ...routesTo(
      flow,
      address,
      owning.map(({ provider }) => provider.cluster),
    ),
    ...inOrphans(diagnosis, address),
  ];
  return found.length > 0 ? found : leftBehind(diagnosis, address);
}
