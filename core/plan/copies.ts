import { copyName } from "../flow/copies";
import { isBlocked } from "../flow/engine-status";
import { hasNoRoute } from "../flow/members";
import { localClaims } from "../flow/overlap";
import type { Consumer } from "../flow/types";
import { msg } from "../language/text";
import { ANNOTATION } from "../objects/keys";
import { named } from "../objects/meta";
import { emptied } from "./copy";
import { type Step, writeCopies } from "./copy-writes";
import { foreignIn, type Owned, ownedIn } from "./ownership";
import { karmadaCopies, planPair, type Unwanted, type Wanted } from "./pairs";
import type { PlanContext } from "./types";
import { hold } from "./writes";

type OwnedCopy = Owned<"EndpointSlice">;

const STAND_IN_SUFFIX = "-w";

const copyNamed = (copies: OwnedCopy[], name: string) => copies.find(({ object }) => object.metadata.name === name);

/**
 * A copy that was written directly, before the member lost its route, keeps a Work of the same name from being applied.
 * Until someone deletes it, the endpoints also go out under another name.
 */
function standInsFor(wanted: Wanted[], ours: OwnedCopy[]): Wanted[] {
  return wanted
    .filter(({ copy }) => isBlocked(copyNamed(ours, copy.metadata.name)?.work))
    .map(({ copy, provider }) => ({
      provider,
      copy: { ...copy, metadata: { ...copy.metadata, name: copy.metadata.name + STAND_IN_SUFFIX } },
      reason: msg("It stands in for {name}, which Karmada cannot apply.", { name: copy.metadata.name }),
    }));
}

function stepTowards(context: PlanContext, cluster: string, wanted: Wanted, ours: OwnedCopy[]): Step {
  const { name } = wanted.copy.metadata;
  const owned = copyNamed(ours, name);
  if (owned) return { ...wanted, owned };
  if (copyNamed(foreignIn(context, cluster, "EndpointSlice"), name)) return { ...wanted, taken: true };
  if (!named(context.flow.facts.ofService(cluster, "EndpointSlice").items, name)) return wanted;
  hold(
    context,
    cluster,
    "name-taken",
    msg("An EndpointSlice named {name} already exists, and Fairlead does not own it.", { name }),
  );
  return { ...wanted, taken: true };
}

function stepAwayFrom(context: PlanContext, cluster: string, { owned, reason, ...proof }: Unwanted): Step[] {
  // Its provider shows that the endpoints are gone, whatever the control plane cannot tell.
  if (context.listsUnknown && !proof.sourceGone) return [];
  const { name, annotations } = owned.object.metadata;
  // A Work that is blocked is the only sign of the old copy, which may hold dead endpoints.
  const stays = context.listsUnknown || (isBlocked(owned.work) && hasNoRoute(context.flow, cluster));
  return [
    {
      owned,
      copy: emptied(context, owned.object),
      provider: annotations[ANNOTATION.provider],
      reason: name.endsWith(STAND_IN_SUFFIX) ? msg("It stood in for another copy, and is no longer needed.") : reason,
      deletion: stays ? undefined : proof,
    },
  ];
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

  const asked = pairs.flatMap((pair) => pair.wanted);
  const wanted = [...asked, ...(hasNoRoute(context.flow, cluster) ? standInsFor(asked, ours) : [])];
  const isWanted = ({ object }: OwnedCopy) => wanted.some(({ copy }) => copy.metadata.name === object.metadata.name);
  const strays = ours
    .filter((owned) => !claimed.has(owned))
    .map((owned) => ({ owned, reason: msg("The cluster that it was copied from is no longer a provider.") }));
  const unwanted = [...pairs.flatMap((pair) => pair.unwanted), ...strays].filter(({ owned }) => !isWanted(owned));
  writeCopies(context, cluster, {
    wanted: wanted.map((each) => stepTowards(context, cluster, each, ours)),
    unwanted: unwanted.flatMap((each) => stepAwayFrom(context, cluster, each)),
    karmadas: () => links.flatMap(karmadaCopies),
  });
}
