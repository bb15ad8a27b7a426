import type { Facts } from "../fleet/facts";
import { providerOfCopy } from "../flow/copies";
import type { HeldSlice, OriginOf, Provider, Route } from "../flow/types";
import { fits, isHeadless, policyAdmits, portsInUse } from "../flow/usable";
import type { Service } from "../objects/kubernetes";
import { type Endpoint, endpointsOf, readyIn } from "../objects/slices";
import type { Answering } from "./answering";

export interface Routing {
  facts: Facts;
  providers: Provider[];
  originOf: OriginOf;
  answeringIn(cluster: string): Answering | undefined;
}

/** A copy that is out of date may have the right address, and a port on which nothing listens any more. */
const listensOn = (source: Endpoint, service: Service, { slice }: HeldSlice) =>
  portsInUse(service, slice).every(({ port, protocol }) =>
    source.slice.ports.some((offered) => offered.port === port && offered.protocol === protocol),
  );

/** A loop, because a service in every cluster asks this a hundred thousand times. */
function sourceAmong(atAddress: Endpoint[] | undefined, { key }: Route["endpoint"], service: Service, held: HeldSlice) {
  if (atAddress) for (const each of atAddress) if (each.key === key || listensOn(each, service, held)) return each;
  return undefined;
}

function judge(
  routing: Routing,
  service: Service,
  held: HeldSlice,
  endpoint: Route["endpoint"],
  origin: string,
): Route {
  const answering = routing.answeringIn(origin);
  const source = sourceAmong(answering?.endpoints.get(endpoint.address), endpoint, service, held);
  const answers = source !== undefined || held.writer === "local" || answering?.pods?.has(endpoint.address);
  // A slice that names no provider may lead to any cluster, so the absence of its address here proves nothing.
  const refuted = answering !== undefined && held.provider !== undefined;
  return {
    endpoint,
    origin,
    slice: held.slice,
    liveness: answers ? "live" : refuted ? "dead" : "unverified",
    expected: source?.ready === true && answering?.provides === true,
  };
}

/** An imported copy from a cluster that no longer provides still has that cluster's name in its own. */
const withFormerProvider = ({ facts }: Routing, held: HeldSlice): HeldSlice =>
  held.writer === "karmada" && !held.provider
    ? { ...held, provider: providerOfCopy(facts.id, held.slice, facts.fleet.members()) }
    : held;

function routesAmong(
  routing: Routing,
  cluster: string,
  service: Service,
  slices: HeldSlice[],
  candidatesIn: (slice: HeldSlice["slice"]) => readonly Route["endpoint"][],
): Route[] {
  const routes = new Map<string, Route>();
  for (const each of slices) {
    const candidates = candidatesIn(each.slice);
    if (candidates.length === 0 || !fits(service, each.slice)) continue;
    const held = withFormerProvider(routing, each);
    for (const endpoint of candidates) {
      const origin = routing.originOf(cluster, held, endpoint.address);
      if (!policyAdmits(routing.facts, cluster, service, endpoint.nodeName, origin)) continue;
      // An address counts once for each cluster that it belongs to. Few belong to two, so few need the longer key.
      const first = routes.get(endpoint.address);
      const key = !first || first.origin === origin ? endpoint.address : `${origin} ${endpoint.address}`;
      if (!first || routes.get(key)?.liveness !== "dead")
        routes.set(key, judge(routing, service, held, endpoint, origin));
    }
  }
  return [...routes.values()];
}

const stillServingIn = (slice: HeldSlice["slice"]) => endpointsOf(slice).filter(({ stillServing }) => stillServing);

/** Where a consumer's calls go: to the ready endpoints, or without any, to those that serve while they terminate. */
export function routesOf(routing: Routing, cluster: string, service: Service, slices: HeldSlice[]): Route[] {
  const ready = routesAmong(routing, cluster, service, slices, readyIn);
  // A headless Service is reached through DNS, which has no such fallback.
  return ready.length > 0 || isHeadless(service)
    ? ready
    : routesAmong(routing, cluster, service, slices, stillServingIn);
}
