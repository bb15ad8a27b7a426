import { HUB, type Unknown } from "../fleet/reader";
import { hasNoRoute } from "../flow/members";
import { msg, type Text } from "../language/text";
import type { Metadata } from "../objects/meta";
import { type Owned, ownMarks } from "./ownership";
import type { HoldCode, PlanContext, PlannedChange, PlannedKind, Precondition, WireObject, Write } from "./types";
import { workFor } from "./work";

type Description = Pick<PlannedChange, "reason" | "provider" | "waits" | "provenIn" | "sourceGone" | "instead"> &
  Partial<Pick<PlannedChange, "added" | "removed">>;

export const expecting = ({ uid = "", resourceVersion = "" }: Metadata): Precondition => ({ uid, resourceVersion });

export const holdCodeOf = (unknown: Unknown | undefined): HoldCode =>
  unknown?.why === "loading" ? "loading" : "unreadable";

export function hold({ plan }: PlanContext, cluster: string | undefined, code: HoldCode, reason: Text): void {
  if (!plan.holds.some((each) => each.cluster === cluster && String(each.reason) === String(reason)))
    plan.holds.push({ cluster, code, reason });
}

function throughWork(
  context: PlanContext,
  cluster: string,
  object: WireObject,
  current: Owned<PlannedKind> | undefined,
): Write {
  const body = workFor(cluster, object, ownMarks(context));
  const { spec, metadata } = body;
  const target = { cluster: HUB, kind: "Work", name: metadata.name, namespace: metadata.namespace } as const;
  if (current?.work) return { ...target, verb: "patch", body: { spec }, expect: expecting(current.work.metadata) };
  hold(
    context,
    cluster,
    "work-overwrites",
    msg(
      "Fairlead writes to this cluster through Works. A Work overwrites any object of the same name that Karmada manages.",
    ),
  );
  return { ...target, verb: "create", body };
}

/** The change that creates or updates an object, unless its Work is still being removed. */
export function putting(
  context: PlanContext,
  cluster: string,
  body: WireObject & { kind: PlannedKind },
  current: Owned<PlannedKind> | undefined,
  description: Description,
): PlannedChange | undefined {
  const {
    kind,
    metadata: { name, namespace },
  } = body;
  if (current?.work?.metadata.deletionTimestamp) {
    hold(
      context,
      cluster,
      "removal-pending",
      msg("The Work for {name} is being removed, and is made again once it is gone.", { name }),
    );
    return undefined;
  }
  const via = (current ? current.work : hasNoRoute(context.flow, cluster)) ? "work" : "direct";
  const target = { cluster, kind, namespace, name };
  const direct: Write = current
    ? { ...target, verb: "replace", body, expect: expecting(current.object.metadata) }
    : { ...target, verb: "create", body };
  const write = via === "work" ? throughWork(context, cluster, body, current) : direct;
  return {
    cluster,
    via,
    action: current ? "update" : "create",
    kind,
    name,
    added: [],
    removed: [],
    ...description,
    write,
  };
}

export function put(...args: Parameters<typeof putting>): void {
  const change = putting(...args);
  if (change) args[0].plan.changes.push(change);
}

export function remove(
  context: PlanContext,
  cluster: string,
  { object, work }: Owned<PlannedKind>,
  description: Description,
): void {
  const { kind, metadata } = work ?? object;
  const { name } = object.metadata;
  if (metadata.deletionTimestamp) {
    hold(
      context,
      cluster,
      "removal-pending",
      msg("The removal of {name} is pending until its {kind} is gone.", { name, kind }),
    );
  } else if (work && !context.flow.facts.ofService(HUB, "Work").items) {
    hold(context, cluster, "unreadable", msg("Works cannot be read, so none is removed."));
  } else {
    const write: Write = {
      cluster: work ? HUB : cluster,
      kind,
      namespace: metadata.namespace ?? "",
      name: metadata.name,
      verb: "delete",
      expect: expecting(metadata),
    };
    context.plan.changes.push({
      cluster,
      via: work ? "work" : "direct",
      action: "delete",
      kind: object.kind,
      name,
      added: [],
      removed: [],
      ...description,
      write,
    });
  }
}
