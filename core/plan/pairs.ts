import { copyName } from "../flow/copies";
import { hasNoRoute } from "../flow/members";
import type { Link } from "../flow/types";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";
import { mechanismOf } from "../mechanisms";
import type { EndpointSlice } from "../objects/kubernetes";
import { changedAt } from "../objects/meta";
import { readyBeyond, readyKeys } from "../objects/slices";
import { applyFailure } from "../objects/works";
import { type Copy, copyOf } from "./copy";
import type { Owned } from "./ownership";
import type { PlanContext, PlannedChange } from "./types";
import { hold, holdCodeOf } from "./writes";

export interface Wanted {
  copy: Copy;
  provider: string;
  reason: Text;
}

export interface Unwanted extends Pick<PlannedChange, "provenIn" | "sourceGone"> {
  owned: Owned<"EndpointSlice">;
  reason: Text;
}

/** Karmada's copies: in the consumer, or for one with no route, in the Works that have not failed. */
export const karmadaCopies = ({ copies, dispatched = [] }: Link): EndpointSlice[] =>
  copies?.filter(({ writer }) => writer === "karmada").map(({ slice }) => slice) ??
  dispatched.filter(({ work }) => !applyFailure(work)).map(({ slice }) => slice);

/**
 * The provider's slices, if they are current. Collected Works replace them only where Fairlead has no route, because
 * the Works of a member that is down are no longer updated.
 */
function currentSources(context: PlanContext, { provider }: Link): EndpointSlice[] | undefined {
  const { cluster, sources, verified, unreadable } = provider;
  if (verified) return sources;
  if (!hasNoRoute(context.flow, cluster)) {
    hold(
      context,
      cluster,
      holdCodeOf(unreadable),
      msg("Its endpoints are left as they are in the consumers. {reason}", { reason: unreadable?.message }),
    );
    return undefined;
  }
  if (!sources) hold(context, cluster, "no-route", mechanismOf(context.flow).syncing.words.noRoute(cluster));
  return sources;
}

/** Decides which copies one provider should have in one consumer. */
export function planPair(
  context: PlanContext,
  link: Link,
  ours: Owned<"EndpointSlice">[],
  isLocal: (address: string) => boolean,
) {
  const { flow, ages, plan } = context;
  const {
    consumer,
    provider: { cluster: provider, endpoints, verified },
  } = link;
  const pair = `${provider}>${consumer}`;
  const wanted: Wanted[] = [];
  const unwanted: Unwanted[] = [];
  if (ours.length > 0) plan.covered.push(pair);
  const sources = currentSources(context, link);
  if (!sources) return { wanted, unwanted };

  const theirs = karmadaCopies(link);
  const carried = readyKeys(theirs);
  const alive = readyKeys(sources);
  const dead = readyBeyond(theirs, alive);
  const lacking = endpoints.filter(({ ready, key }) => ready && !carried.has(key));
  const overlapping = lacking.filter(({ address }) => isLocal(address));
  const gaps = lacking.filter(({ address }) => !isLocal(address));
  if (dead.length > 0)
    hold(
      context,
      consumer,
      "dead-endpoints",
      msg(
        "{count, plural, one {# dead endpoint} other {# dead endpoints}} of {provider} will remain in Karmada's copies, which Fairlead never changes.",
        { count: dead.length, provider },
      ),
    );
  if (overlapping.length > 0)
    hold(
      context,
      consumer,
      "overlap",
      msg(
        "{addresses} of {provider} {count, plural, =1 {is not copied: the address is} other {are not copied: the addresses are}} also in use in {consumer}.",
        { addresses: listed(overlapping.map(({ address }) => address)), provider, consumer, count: overlapping.length },
      ),
    );

  const covering = !flow.declaration.accepted || ours.length > 0 || context.recentlyCovered?.has(pair);
  const due =
    covering || gaps.map(({ key, slice }) => ages.isYoung(`gap ${pair} ${key}`, changedAt(slice))).includes(false);
  if (gaps.length > 0 && !due)
    hold(
      context,
      consumer,
      "grace",
      msg(
        "Fairlead waits for the grace period, in case Karmada delivers {count, plural, one {# endpoint} other {# endpoints}} of {provider}. After that, Fairlead copies {count, plural, one {it} other {them}}.",
        { count: gaps.length, provider },
      ),
    );
  const matches = ours.length > 0 && theirs.length > 0 && gaps.length === 0 && dead.length === 0;
  // A copy that may not be deleted now must go on following its source.
  const handedBack = matches && !ages.isYoung(`match ${pair}`, flow.facts.now) && !context.listsUnknown;
  if (handedBack) plan.handedBack.push(pair);
  else if (matches)
    hold(
      context,
      consumer,
      "handing-back",
      msg(
        "Karmada's copies of {provider} are up to date. Fairlead deletes its own once they have been so for the grace period.",
        { provider },
      ),
    );

  const left = new Map(ours.map((owned) => [owned.object.metadata.name, owned]));
  for (const source of sources) {
    const name = copyName(flow.declaration.consumerServiceName, provider, source);
    const owned = left.get(name);
    left.delete(name);
    const missing = gaps.filter(({ slice }) => slice === source).length;
    if (owned && handedBack)
      unwanted.push({
        owned,
        provenIn: provider,
        reason: msg("Karmada's own copy has been up to date for the whole grace period."),
      });
    else if (owned || (due && missing > 0)) {
      const reason = owned
        ? msg("It differs from {name} in {provider}.", { name: source.metadata.name, provider })
        : mechanismOf(flow).syncing.words.uncarried(missing, provider);
      wanted.push({
        provider,
        copy: copyOf(context, provider, source, isLocal),
        reason: verified
          ? reason
          : sentences(reason, msg("This is unverified, as it was read from the Works that Karmada collected.")),
      });
    }
  }
  for (const owned of left.values())
    unwanted.push({
      owned,
      provenIn: provider,
      sourceGone: true,
      reason: msg("The EndpointSlice that it was copied from is gone from {provider}.", { provider }),
    });
  return { wanted, unwanted };
}
