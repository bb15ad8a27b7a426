import { copyName } from "../flow/copies";
import { localClaims } from "../flow/overlap";
import type { Consumer } from "../flow/types";
import { msg } from "../language/text";
import { ANNOTATION } from "../objects/keys";
import { named } from "../objects/meta";
import { readyEndpoints } from "../objects/slices";
import { type Copy, diffCopies, isUpToDate, portable, samePorts } from "./copy";
import { type Owned, ownedIn } from "./ownership";
import { planPair, type Unwanted, type Wanted } from "./pairs";
import type { PlanContext } from "./types";
import { hold, put, remove } from "./writes";

const MAX_ENDPOINTS_PER_SLICE = 1000;

type OwnedCopy = Owned<"EndpointSlice">;

export function removeCopy(context: PlanContext, cluster: string, { owned, reason }: Unwanted): void {
  remove(context, cluster, owned, {
    reason,
    provider: owned.object.metadata.annotations[ANNOTATION.provider],
    ...diffCopies(owned.object, undefined),
  });
}

/** Orders the writes so that an endpoint which moves between slices is always in at least one of them. */
function writeCopies(context: PlanContext, cluster: string, wanted: Wanted[], ours: OwnedCopy[]): void {
  const current = new Map(ours.map((owned) => [owned.object.metadata.name, owned]));
  const pending = wanted
    .map((each) => ({ ...each, owned: current.get(each.copy.metadata.name) }))
    .filter(({ copy, owned }) => !owned || !isUpToDate(owned.object, copy));
  const readyAddresses = ({ endpoints }: Copy) =>
    endpoints.filter(({ conditions }) => conditions.ready !== false).map(({ addresses }) => addresses[0]);
  const alive = new Set(pending.length > 1 ? wanted.flatMap(({ copy }) => readyAddresses(copy)) : []);
  const steps = pending.map((step) => {
    const kept = new Set(readyAddresses(step.copy));
    const leaving = readyEndpoints(step.owned ? [step.owned.object] : []).filter(
      ({ address }) => alive.has(address) && !kept.has(address),
    );
    return { ...step, leaving: new Set(leaving.map(({ address }) => address)) };
  });
  const write = ({ copy, owned, reason, provider }: (typeof steps)[number]) =>
    put(context, cluster, copy, owned, { reason, provider, ...diffCopies(owned?.object, copy) });

  const givers = steps.filter(({ leaving }) => leaving.size > 0);
  for (const step of steps.filter(({ leaving }) => leaving.size === 0)) write(step);
  // Where slices exchange endpoints, each first holds both its old and its new ones.
  for (const step of givers.slice(1)) {
    const { copy, owned, leaving } = step;
    if (!owned || !samePorts(owned.object, copy)) continue;
    const staying = owned.object.endpoints.filter(({ addresses }) => leaving.has(addresses[0] ?? "")).map(portable);
    write({
      ...step,
      copy: { ...copy, endpoints: [...staying, ...copy.endpoints].slice(0, MAX_ENDPOINTS_PER_SLICE) },
      reason: msg("Endpoints are moving between slices."),
    });
  }
  for (const step of givers) write(step);
}

export function planCopies(context: PlanContext, { cluster, links }: Consumer): void {
  const { facts, declaration } = context.flow;
  const ours = ownedIn(context, cluster, "EndpointSlice");
  const needsCopies = ours.length > 0 || links.some((link) => link.missingFromKarmada.length > 0);
  if (
    needsCopies &&
    [facts.inNamespace(cluster, "Pod"), facts.inCluster(cluster, "Node")].some(
      ({ unknown }) => unknown?.why === "loading",
    )
  ) {
    hold(context, cluster, "loading", msg("The cluster's own Pod addresses and ranges are still being read."));
    return;
  }
  const claimOf = needsCopies ? localClaims(facts, cluster) : undefined;
  const isLocal = (address: string) => claimOf?.(address) !== undefined;

  const claimed = new Set<OwnedCopy>();
  const pairs = links.map((link) => {
    // The name tells whose copy it is even after someone has edited the annotation.
    const names = new Set(
      link.provider.sources?.map((source) => copyName(declaration.consumerServiceName, link.provider.cluster, source)),
    );
    const mine = ours.filter(
      ({ object: { metadata } }) =>
        names.has(metadata.name) || metadata.annotations[ANNOTATION.provider] === link.provider.cluster,
    );
    for (const owned of mine) claimed.add(owned);
    // An importer gets copies of its own slices too, as a derived Service selects no Pods.
    return planPair(context, link, mine, link.provider.cluster === cluster ? () => false : isLocal);
  });

  const present = facts.ofService(cluster, "EndpointSlice").items;
  const wanted = pairs
    .flatMap((pair) => pair.wanted)
    .filter(
      ({
        copy: {
          metadata: { name },
        },
      }) => {
        const taken = named(present, name) && !ours.some(({ object }) => object.metadata.name === name);
        if (taken)
          hold(
            context,
            cluster,
            "name-taken",
            msg("An EndpointSlice named {name} already exists, and Fairlead does not own it.", { name }),
          );
        return !taken;
      },
    );
  writeCopies(context, cluster, wanted, ours);

  const isWanted = ({ object }: OwnedCopy) => wanted.some(({ copy }) => copy.metadata.name === object.metadata.name);
  const strays = ours
    .filter((owned) => !claimed.has(owned))
    .map((owned) => ({ owned, reason: msg("The cluster that it was copied from is no longer a provider.") }));
  if (context.listsUnknown) return;
  for (const unwanted of [...pairs.flatMap((pair) => pair.unwanted), ...strays]) {
    if (!isWanted(unwanted.owned)) removeCopy(context, cluster, unwanted);
  }
}
