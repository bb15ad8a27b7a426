import { sortBy, uniq } from "es-toolkit";
import type { ChangeView, LeadUp } from "../api/types";
import { parseServiceKey } from "../fleet/service-id";
import { serviceTopic } from "../fleet/topics";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";
import { objectTitle } from "../util/object-title";
import type { Purpose } from "./edits";
import { hubObjectKey } from "./versions";

/** A change as it is read back. Its diff is fetched only if it is shown. */
export interface KeptChange extends Omit<ChangeView, "text" | "diff">, Purpose {
  services: string[];
  /** What the engine said of its write. */
  note?: string;
}

export type DiffOf = (change: KeptChange) => string[];

const whoMade = ({ user, manager }: KeptChange) => user ?? manager;

function describe(change: KeptChange): Text {
  const { verb, note } = change;
  const [object, who] = [objectTitle(change.object), whoMade(change)];
  if (note) return note;
  return who
    ? msg("{object} was {verb, select, create {created} delete {deleted} other {changed}} by {who}", {
        object,
        verb,
        who,
      })
    : msg("{object} was {verb, select, create {created} delete {deleted} other {changed}}", { object, verb });
}

export function changeView(change: KeptChange, diffOf: DiffOf): ChangeView {
  const { id, at, atLatest, action, verb, object, user, manager } = change;
  return { id, at, atLatest, action, verb, object, user, manager, text: describe(change), diff: diffOf(change) };
}

/** One action of Fairlead's may wait for clusters between its writes. One `kubectl apply` does not. */
const PAUSE_MS = { edit: 5000, action: 60_000 };
/** A steady trickle of changes would otherwise be one entry for ever. */
const LONGEST_MS = 10 * 60_000;

export type Burst = [KeptChange, ...KeptChange[]];

/** Groups the changes that one author made for one purpose at one go. */
export function burstsOf(changes: KeptChange[]): Burst[] {
  const bursts: Burst[] = [];
  const growing = new Map<string, { burst: Burst; objects: Set<string> }>();
  for (const change of sortBy(changes, ["at", "id"])) {
    const { action, target, at } = change;
    const [key, object] = [JSON.stringify([action, target, whoMade(change)]), hubObjectKey(change.object)];
    const last = growing.get(key);
    const joins =
      last !== undefined &&
      at - (last.burst.at(-1)?.at ?? 0) <= PAUSE_MS[action === "edit" ? "edit" : "action"] &&
      at - last.burst[0].at <= LONGEST_MS &&
      // A second write to an object, such as the undoing of the first, is another matter. The engine's are all alike.
      (action === "engine" || !last.objects.has(object));
    if (joins) {
      last.burst.push(change);
      last.objects.add(object);
    } else {
      const burst: Burst = [change];
      bursts.push(burst);
      growing.set(key, { burst, objects: new Set([object]) });
    }
  }
  return bursts;
}

export const servicesIn = (burst: Burst) => uniq(burst.flatMap(({ services }) => services));

/** It tells of what was written, and not of any effect: the problems and the counts show that. */
export function titleOf(burst: Burst): Text {
  const [first] = burst;
  const names = uniq(servicesIn(burst).map((service) => serviceTopic(parseServiceKey(service)))).sort();
  const services = names.length > 2 ? msg("{count} services", { count: names.length }) : listed(names);
  const { action, target, verb } = first;
  switch (action) {
    case "drain":
      return msg("A drain of {cluster} was written to {services}", { cluster: target, services });
    case "restore":
      return msg("A restore of {cluster} was written to {services}", { cluster: target, services });
    case "repair":
      return msg("A repair of {code} was made in {services}", { code: target, services });
    case "sync":
      return msg("Sync was turned on for {services}", { services });
    case "stop-sync":
      return msg("Sync was turned off for {services}", { services });
    case "engine":
      return msg("The sync engine wrote for {services}", { services });
    case "edit":
      return burst.length === 1
        ? describe({ ...first, user: undefined, manager: undefined })
        : msg("{count} objects of {services} were {verb, select, create {created} delete {deleted} other {changed}}", {
            count: burst.length,
            services,
            verb: burst.every((each) => each.verb === verb) ? verb : "update",
          });
  }
}

export function authorOf([{ user, manager, action, verb, atLatest }]: Burst): Text {
  const who = () => {
    if (user) return msg("By {user}, with Fairlead.", { user });
    if (action === "engine") return msg("By Fairlead's sync engine.");
    if (manager === "fairlead") return msg("By Fairlead. Who asked for it is not recorded here.");
    if (manager) return msg("By the field manager {manager}.", { manager });
    return verb === "delete"
      ? msg("Kubernetes does not record who deletes an object.")
      : msg("Its managedFields do not show who did it.");
  };
  return sentences(who(), atLatest && msg("It happened while Fairlead was not watching, at this time or before."));
}

const LEAD_UP_MS = 10 * 60_000;
/** An object's timestamp is cut to the second, so an effect can seem to come just before its cause. */
const ROUNDING_MS = 1000;
const MOST_CHANGES = 3;

/** Where to look for what led up to something that began within this stretch. */
export const leadUpTo = (earliest: number, latest = earliest) => ({
  from: earliest - LEAD_UP_MS,
  to: latest + ROUNDING_MS,
});

/** The last few of these changes, oldest first. */
export const lastChanges = (changes: KeptChange[], diffOf: DiffOf): LeadUp =>
  sortBy(changes, ["at", "id"])
    .slice(-MOST_CHANGES)
    .map((change) => ({ at: change.at, text: describe(change), diff: diffOf(change) }));
