import { HUB } from "../fleet/reader";
import type { Flow } from "../flow/types";
import { msg } from "../language/text";
import { listed } from "../language/words";
import { ANNOTATION } from "../objects/keys";
import { sortedUnique } from "../util/collections";
import { emptied } from "./copy";
import { holdersOf, markedIn, type Owned, ownerIn } from "./ownership";
import {
  PLANNED_KINDS,
  type PlanContext,
  type PlannedChange,
  type PlannedKind,
  type PlanOptions,
  type Write,
} from "./types";
import { expecting, hold } from "./writes";

/** The annotation names the owners that the user saw in the preview, so it never covers one that turns up later. */
export function adopterOf({ declaration }: Flow, { adopt }: PlanOptions): PlanContext["adopts"] {
  const asked = declaration.annotated?.metadata.annotations[ANNOTATION.adopt]?.split(",") ?? [];
  return (owner) => adopt ?? asked.includes(owner);
}

function adoptingWrite(context: PlanContext, cluster: string, { object, work }: Owned<PlannedKind>): Write {
  const { kind, metadata } = work ?? object;
  const { name, namespace = "" } = metadata;
  const target = { cluster: work ? HUB : cluster, kind, namespace, name, expect: expecting(metadata) };
  // The engine's role may update slices, and may not patch them.
  if (!work && object.kind === "EndpointSlice")
    return { ...target, verb: "replace", body: { ...emptied(context, object), endpoints: object.endpoints } };
  return { ...target, verb: "patch", body: { metadata: { annotations: { [ANNOTATION.owner]: context.owner } } } };
}

const adoption = (context: PlanContext, cluster: string, other: Owned<PlannedKind>): PlannedChange => ({
  cluster,
  via: other.work ? "work" : "direct",
  action: "adopt",
  kind: other.object.kind,
  name: other.object.metadata.name,
  reason: msg("It was written for another control plane, and belongs to this one from now on."),
  added: [`annotation ${ANNOTATION.owner}=${context.owner}`],
  removed: [`annotation ${ANNOTATION.owner}=${ownerIn(other)}`],
  write: adoptingWrite(context, cluster, other),
});

/** Adopts what the user asked for, ahead of every other change to it, and names what stays another owner's. */
export function planAdoption(context: PlanContext): void {
  const { flow, plan, owner, intent, adopts } = context;
  // A plain stop leaves the Services, so it does not matter whose they are.
  const kinds = PLANNED_KINDS.filter((kind) => intent !== "stop" || kind !== "Service");
  for (const cluster of holdersOf(flow)) {
    const others = kinds.flatMap((kind) => markedIn(flow, cluster, kind)).filter((each) => ownerIn(each) !== owner);
    if (others.length === 0) continue;
    plan.otherOwners = sortedUnique([...plan.otherOwners, ...others.map(ownerIn)]);
    const adoptions = others.filter((each) => adopts(ownerIn(each))).map((each) => adoption(context, cluster, each));
    for (const change of plan.changes)
      if (
        change.cluster === cluster &&
        adoptions.some(({ kind, name }) => kind === change.kind && name === change.name)
      )
        change.waits = true;
    plan.changes.unshift(...adoptions);

    const left = others.filter((each) => !adopts(ownerIn(each)));
    if (left.length > 0)
      hold(
        context,
        cluster,
        "other-owner",
        msg(
          "Fairlead neither updates nor removes {names}, which {count, plural, one {was} other {were}} written for another control plane ({owners}). If this one has replaced it, adopt {count, plural, one {it} other {them}} with --adopt, or in the Sync dialog.",
          {
            names: listed(left.map(({ object }) => `${object.kind} ${object.metadata.name}`)),
            count: left.length,
            owners: listed(sortedUnique(left.map(ownerIn))),
          },
        ),
      );
  }
}
