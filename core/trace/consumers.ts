import { isCopyFor } from "../fleet/belonging";
import type { Facts } from "../fleet/facts";
import { classifySlice, providerOfCopy } from "../flow/copies";
import type { Declaration } from "../flow/declaration";
import type { Break, Carried, Consumer, HeldSlice, Link, LinkState, OriginOf, Provider } from "../flow/types";
import { isExternalName } from "../flow/usable";
import type { Mechanism } from "../mechanisms/mechanism";
import type { Service } from "../objects/kubernetes";
import { type Endpoint, hasReady, isFairleadCopy, readyBeyond, readyKeys } from "../objects/slices";
import { applyFailure, isSuspended } from "../objects/works";
import { groupBy, sortedUnique } from "../util/collections";
import { countRoutes, UNCOUNTED } from "./counts";
import { readMember } from "./member";
import { type Routing, routesOf } from "./routes";

export function originsAmong(providers: Provider[]): OriginOf {
  const owners = new Map<string, string[]>();
  for (const { cluster, endpoints } of providers) {
    // Few addresses belong to two clusters, so the rest share one list.
    const alone = [cluster];
    for (const { address } of endpoints) owners.set(address, owners.get(address)?.concat(cluster) ?? alone);
  }
  return (consumer, { writer, provider = consumer }, address) => {
    const candidates = owners.get(address);
    // Karmada may collect a copy and send it on. Such a slice holds one provider's address under another provider's
    // name.
    const echoed = writer !== "local" && candidates && !candidates.includes(provider);
    return (echoed && candidates[0]) || provider;
  };
}

interface Context extends Routing {
  declaration: Declaration;
  mechanism: Mechanism;
  /** Every endpoint that is ready in some provider. */
  alive: ReadonlySet<string>;
}

/** Dead endpoints that Karmada's objects do not explain, such as those in our own copy after the engine has stopped. */
function unexplainedBreaks({ id }: Facts, { stale, consumer }: LinkState): Break[] {
  return sortedUnique(stale.map(({ slice }) => slice.metadata.name)).map((name) => ({
    stage: "delivered",
    fault: "differs",
    sliceName: name,
    object: { cluster: consumer, kind: "EndpointSlice", namespace: id.namespace, name },
  }));
}

const NONE: never[] = [];
const orNone = <T>(items: T[]) => (items.length > 0 ? items : NONE);

/** This is a class because a full mesh has ten thousand links, and a closure for each would double their memory. */
class TracedLink implements Link {
  private found?: Break[];

  constructor(
    private readonly context: Context,
    readonly provider: Provider,
    readonly consumer: string,
    readonly copies: HeldSlice[] | undefined,
    readonly dispatched: Carried[] | undefined,
    readonly viaOurWork: boolean,
    readonly missing: Endpoint[],
    readonly missingFromKarmada: Endpoint[],
    readonly stale: Endpoint[],
  ) {}

  breaks(): Break[] {
    // Karmada's objects only explain a difference. Where the endpoints match there is nothing to explain.
    if (this.copies && this.missingFromKarmada.length + this.stale.length === 0) return NONE;
    const { facts, declaration, mechanism } = this.context;
    this.found ??= mechanism.tracing.findBreaks(facts, declaration, this);
    return this.found.length > 0 ? this.found : unexplainedBreaks(facts, this);
  }
}

/** Whether some of these Works are ours, and together they hold all that is ready in the provider. */
function carryAll(inbound: Carried[], { endpoints }: Provider): boolean {
  if (!inbound.some(({ slice }) => isFairleadCopy(slice) && hasReady(slice))) return false;
  const sent = readyKeys(inbound.filter(({ work }) => !applyFailure(work)).map(({ slice }) => slice));
  return endpoints.every(({ ready, key }) => !ready || sent.has(key));
}

function traceLink(
  context: Context,
  provider: Provider,
  consumer: string,
  copies: HeldSlice[] | undefined,
  inbound: Carried[] | undefined,
): Link {
  const absentFrom = (held: HeldSlice[] | undefined): Endpoint[] => {
    const carried = held && readyKeys(held.map(({ slice }) => slice));
    // In the cache, a copy that is current has the very keys of its source.
    if (!carried || (provider.sources?.length === 1 && carried === readyKeys(provider.sources))) return NONE;
    return orNone(provider.endpoints.filter(({ ready, key }) => ready && !carried.has(key)));
  };
  const missing = absentFrom(copies);
  const onlyKarmadas = copies?.every(({ writer }) => writer === "karmada");
  return new TracedLink(
    context,
    provider,
    consumer,
    copies,
    inbound?.some(({ slice }) => isFairleadCopy(slice))
      ? inbound.filter(({ slice }) => !isFairleadCopy(slice))
      : inbound,
    !copies && inbound !== undefined && carryAll(inbound, provider),
    missing,
    onlyKarmadas ? missing : absentFrom(copies?.filter(({ writer }) => writer === "karmada")),
    provider.sources && copies
      ? orNone(
          readyBeyond(
            // An unreadable provider is known only from its collected Works, and our copies may be newer than those.
            copies.filter(({ writer }) => provider.verified || writer === "karmada").map(({ slice }) => slice),
            context.alive,
          ),
        )
      : NONE,
  );
}

function traceLinks(
  context: Context,
  cluster: string,
  clusters: string[],
  slices: HeldSlice[] | undefined,
  inbound: Carried[] | undefined,
): Link[] {
  const { facts, mechanism, providers } = context;
  const { id } = facts;
  const copies = slices && groupBy(slices, ({ provider }) => provider);
  const dispatched =
    inbound &&
    groupBy(
      inbound.filter(({ work, slice }) => !isSuspended(work) && isCopyFor(id, slice)),
      ({ slice }) => providerOfCopy(id, slice, clusters),
    );
  return providers
    .filter((provider) => mechanism.tracing.copiesOwnSlices || provider.cluster !== cluster)
    .map((provider) =>
      traceLink(
        context,
        provider,
        cluster,
        copies && (copies.get(provider.cluster) ?? NONE),
        dispatched && (dispatched.get(provider.cluster) ?? NONE),
      ),
    );
}

/** It is a function of its own so that it keeps alive nothing but its arguments. */
const routesFor = (context: Context, cluster: string, service?: Service | null, slices?: HeldSlice[]) => () =>
  service && slices ? routesOf(context, cluster, service, slices) : NONE;

export function traceConsumer(context: Context, cluster: string, inbound: Carried[] | undefined): Consumer {
  const { facts, declaration, mechanism, providers } = context;
  // The copies of a drained cluster may be there still, and must not be taken for another's.
  const clusters = [...providers, ...declaration.drains.all].map((each) => each.cluster);
  const { member, slices: found } = readMember(facts, cluster, declaration.consumerServiceName);
  const { record, unreadable, service } = member;
  const slices = found?.map((slice) => classifySlice(facts.id, slice, clusters));
  if (isExternalName(mechanism.wantedService(declaration)))
    return {
      ...member,
      ...UNCOUNTED,
      slices,
      links: [],
      supply: service === undefined ? "unread" : service ? "live" : "none",
      routes: routesFor(context, cluster),
    };
  const links = traceLinks(context, cluster, clusters, slices, inbound);
  const routes = routesFor(context, cluster, service, slices);
  const known = service === null || (service !== undefined && slices !== undefined);
  const counted = countRoutes(context, cluster, known ? routes() : undefined);
  return Object.assign({ cluster, record, unreadable, service, slices, links, routes }, counted);
}
