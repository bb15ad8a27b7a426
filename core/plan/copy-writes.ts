import { hasNoRoute } from "../flow/members";
import { msg, type Text } from "../language/text";
import { ANNOTATION } from "../objects/keys";
import type { EndpointSlice } from "../objects/kubernetes";
import { conditionOf, named } from "../objects/meta";
import { type Copy, diffCopies, emptied, isUpToDate } from "./copy";
import { Moves } from "./moves";
import type { Owned } from "./ownership";
import type { PlanContext, PlannedChange } from "./types";
import { put, putting, remove } from "./writes";

type OwnedCopy = Owned<"EndpointSlice">;

/** What is to become of one copy. */
export interface Step {
  /** As it should be. One that is not wanted should be empty. */
  copy: Copy;
  owned?: OwnedCopy;
  provider?: string;
  reason: Text;
  /** Its name belongs to a slice that is not ours, so it cannot be written. */
  taken?: true;
  deletion?: Pick<PlannedChange, "provenIn" | "sourceGone">;
}

interface Steps {
  wanted: Step[];
  unwanted: Step[];
  karmadas(): EndpointSlice[];
}

export function removeCopy(
  context: PlanContext,
  cluster: string,
  owned: OwnedCopy,
  description: Pick<PlannedChange, "reason" | "provenIn" | "sourceGone" | "waits">,
): void {
  const { object, work } = owned;
  const provider = object.metadata.annotations[ANNOTATION.provider];
  const empty = emptied(context, object);
  const emptying = { provider, reason: msg("It cannot be deleted, so it is emptied."), ...diffCopies(object, empty) };
  const canEmpty = object.endpoints.length > 0 && !work?.metadata.deletionTimestamp;
  remove(context, cluster, owned, {
    ...description,
    provider,
    instead: canEmpty ? putting(context, cluster, empty, owned, emptying) : undefined,
    ...diffCopies(object, undefined),
  });
}

/** The copy as the consumer has it. Where that cannot be read, a Work counts once Karmada has applied it. */
function heldOf({ flow }: PlanContext, cluster: string, { copy, owned }: Step): EndpointSlice | undefined {
  if (!hasNoRoute(flow, cluster))
    return named(flow.facts.ofService(cluster, "EndpointSlice").items, copy.metadata.name);
  const isApplied = conditionOf(owned?.work, "Applied")?.status === "True" && !owned?.work?.metadata.deletionTimestamp;
  return isApplied ? owned?.object : undefined;
}

/**
 * Once a member has a route, a copy that a Work delivered is written over in place. That takes Karmada's marks off it,
 * so that it stays when the Work is deleted.
 */
function takeOverFromWork(context: PlanContext, cluster: string, step: Step): boolean {
  const { copy, owned, provider, reason } = step;
  const work = owned?.work;
  if (!work || work.metadata.deletionTimestamp || context.listsUnknown || hasNoRoute(context.flow, cluster))
    return false;
  const applied = heldOf(context, cluster, step);
  const marks = applied?.metadata.annotations;
  if (marks && (marks[ANNOTATION.owner] !== context.owner || marks[ANNOTATION.workName] !== work.metadata.name))
    return false;
  put(context, cluster, copy, applied && { object: applied }, {
    provider,
    reason: msg("Fairlead now has a route to this cluster, and writes the copy directly in place of its Work."),
    instead: isUpToDate(owned.object, copy)
      ? undefined
      : putting(context, cluster, copy, owned, { provider, reason, ...diffCopies(owned.object, copy) }),
    ...diffCopies(applied, copy),
  });
  return true;
}

/** Plans each copy's write, so that an endpoint which moves between slices is always in at least one of them. */
export function writeCopies(context: PlanContext, cluster: string, { wanted, unwanted, karmadas }: Steps): void {
  const update = ({ copy, owned, reason, provider }: Step, waits?: true) => {
    if (!owned || !isUpToDate(owned.object, copy))
      put(context, cluster, copy, owned, { reason, provider, waits, ...diffCopies(owned?.object, copy) });
  };
  const finish = (step: Step, waits?: true) => {
    const { owned, reason, deletion } = step;
    if (owned && deletion) removeCopy(context, cluster, owned, { ...deletion, reason, waits });
    else update(step, waits);
  };

  const destinationOf = (step: Step) => ({ copy: step.copy, held: heldOf(context, cluster, step) });
  let moves: Moves | undefined;
  const interimOf = (step: Step) => {
    // An endpoint can move only where there are two copies.
    if (!step.owned || wanted.length + unwanted.length < 2 || isUpToDate(step.owned.object, step.copy))
      return undefined;
    moves ??= new Moves(wanted.map(destinationOf), karmadas());
    return moves.interim(step.owned.object, step.copy, heldOf(context, cluster, step) !== undefined);
  };

  const waiting: Step[] = [];
  for (const step of [...wanted.filter(({ taken }) => !taken), ...unwanted]) {
    const copy = interimOf(step);
    if (copy) {
      update({ ...step, copy, reason: msg("Endpoints are moving between slices.") });
      waiting.push(step);
    } else if (!(wanted.includes(step) && takeOverFromWork(context, cluster, step))) finish(step);
  }
  for (const step of waiting) finish(step, true);
}
