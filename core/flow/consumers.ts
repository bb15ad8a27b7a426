import { isCopyFor } from "../fleet/discover";
import type { Facts } from "../fleet/facts";
import { type Endpoint, isFairleadCopy, readyEndpoints, readyKeys } from "../objects/slices";
import { applyFailure, isSuspended } from "../objects/works";
import { groupBy, sumKnown } from "../util/collections";
import { findBreaks, uncopied, unexplainedBreaks } from "./breaks";
import { classifySlice, providerOfCopy } from "./copies";
import { readMember } from "./member";
import type { Break, Carried, Consumer, Declaration, HeldSlice, Link, Provider } from "./types";
import { canUse, isExternalName } from "./usable";

/** The cluster that an address in a consumer's slice belongs to. */
export type OriginOf = (consumer: string, held: HeldSlice, address: string) => string;

export function originsAmong(providers: Provider[]): OriginOf {
  const owners = groupBy(
    providers.flatMap(({ cluster, endpoints }) => endpoints.map(({ address }) => ({ cluster, address }))),
    ({ address }) => address,
  );
  return (consumer, { writer, provider = consumer }, address) => {
    const candidates = owners.get(address);
    // An echo carries one provider's address under another's name.
    const echoed = writer !== "local" && candidates && !candidates.some(({ cluster }) => cluster === provider);
    return echoed ? candidates[0].cluster : provider;
  };
}

interface Context {
  facts: Facts;
  declaration: Declaration;
  providers: Provider[];
  originOf: OriginOf;
  /** Every endpoint that is ready in some provider. */
  alive: Set<string>;
}

function traceLink(
  { facts, alive, declaration }: Context,
  provider: Provider,
  consumer: string,
  copies: HeldSlice[] | undefined,
  inbound: Carried[] | undefined,
): Link {
  const dispatched = inbound?.filter(({ slice }) => !isFairleadCopy(slice));
  const sentByUs = readyKeys(inbound?.map(({ slice }) => slice).filter(isFairleadCopy) ?? []);
  const sent = readyKeys(inbound?.filter(({ work }) => !applyFailure(work)).map(({ slice }) => slice) ?? []);
  const absentFrom = (held: HeldSlice[] | undefined): Endpoint[] => {
    const carried = held && readyKeys(held.map(({ slice }) => slice));
    return carried ? provider.endpoints.filter(({ ready, key }) => ready && !carried.has(key)) : [];
  };
  const link = {
    provider,
    consumer,
    dispatched,
    copies,
    viaOurWork: !copies && sentByUs.size > 0 && provider.endpoints.every(({ ready, key }) => !ready || sent.has(key)),
    missing: absentFrom(copies),
    missingFromKarmada: absentFrom(copies?.filter(({ writer }) => writer === "karmada")),
    stale:
      provider.sources && copies
        ? readyEndpoints(copies.map(({ slice }) => slice)).filter(({ key }) => !alive.has(key))
        : [],
  };
  // Karmada's objects only explain a difference. Where the endpoints match there is nothing to explain.
  const matches = copies !== undefined && link.missingFromKarmada.length + link.stale.length === 0;
  let found: Break[] | undefined;
  const breaks = () => {
    found ??= matches ? [] : declaration.plainHub ? uncopied(facts, declaration, link) : findBreaks(facts, link);
    return found.length > 0 ? found : unexplainedBreaks(facts, link);
  };
  return Object.assign(link, { breaks });
}

export function traceConsumer(context: Context, cluster: string, inbound: Carried[] | undefined): Consumer {
  const { facts, declaration, providers, originOf } = context;
  const { id } = facts;
  const clusters = providers.map((provider) => provider.cluster);
  const { member, slices: found } = readMember(facts, cluster, declaration.consumerServiceName);
  const slices = found?.map((slice) => classifySlice(id, slice, clusters));
  if (isExternalName(declaration.service) && declaration.mode !== "import")
    return { ...member, slices, links: [], expected: null, usable: null };

  const copies = slices && groupBy(slices, ({ provider }) => provider);
  const dispatched =
    inbound &&
    groupBy(
      inbound.filter(({ work, slice }) => !isSuspended(work) && isCopyFor(id, slice)),
      ({ slice }) => providerOfCopy(id, slice, clusters),
    );
  // An importer gets copies of its own slices; a MultiClusterService's consumer does not.
  const links = providers
    .filter((provider) => declaration.mode === "import" || provider.cluster !== cluster)
    .map((provider) =>
      traceLink(
        context,
        provider,
        cluster,
        copies && (copies.get(provider.cluster) ?? []),
        dispatched && (dispatched.get(provider.cluster) ?? []),
      ),
    );

  const { service } = member;
  const usable =
    service &&
    slices &&
    new Set(
      slices.flatMap((held) =>
        readyEndpoints([held.slice]).flatMap((endpoint) => {
          const origin = originOf(cluster, held, endpoint.address);
          return canUse(facts, cluster, service, endpoint, origin) ? `${origin} ${endpoint.address}` : [];
        }),
      ),
    );
  return {
    ...member,
    slices,
    links,
    expected: sumKnown(providers.map(({ ready }) => ready)),
    usable: service === null ? 0 : (usable?.size ?? null),
  };
}
