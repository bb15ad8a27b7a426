import { HUB, type Unknown } from "../fleet/reader";
import { hasNoRoute } from "../flow/members";
import { msg, type Text } from "../language/text";
import { ANNOTATION, FINALIZER, LABEL, MAX_NAME_LENGTH } from "../objects/keys";
import { KINDS } from "../objects/kinds";
import type { Metadata } from "../objects/meta";
import { executionNamespace, workName } from "../objects/works";
import { type Owned, ownMarks } from "./ownership";
import type { HoldCode, PlanContext, PlannedChange, PlannedKind, Precondition, WireObject, Write } from "./types";

type Description = Pick<PlannedChange, "reason" | "provider" | "waits" | "provenIn" | "sourceGone" | "instead"> &
  Partial<Pick<PlannedChange, "added" | "removed">>;

export const expecting = ({ uid = "", resourceVersion = "" }: Metadata): Precondition => ({ uid, resourceVersion });

export const holdCodeOf = (unknown: Unknown | undefined): HoldCode =>
  unknown?.why === "loading" ? "loading" : "unreadable";

export function hold({ plan }: PlanContext, cluster: string | undefined, code: HoldCode, reason: Text): void {
  if (!plan.holds.some((each) => each.cluster === cluster && String(each.reason) === String(reason)))
    plan.holds.push({ cluster, code, reason });
}

/** With these marks on a manifest, Karmada restores the object when someone deletes it. */
export const workMarks = (name: string, namespace: string) => ({
  labels: { [LABEL.karmadaManaged]: "true" },
  annotations: { [ANNOTATION.workName]: name, [ANNOTATION.workNamespace]: namespace },
});

/** Up to v1.9 Karmada knows its objects by these labels. Without them it overwrites any object that has none either. */
const workLabels = ({ name, namespace }: { name: string; namespace: string }) =>
  name.length <= MAX_NAME_LENGTH ? { [LABEL.workName]: name, [LABEL.workNamespace]: namespace } : {};

function throughWork(
  context: PlanContext,
  cluster: string,
  object: WireObject,
  current: Owned<PlannedKind> | undefined,
): Write {
  const { metadata } = object;
  const address = {
    name: workName(object.kind, metadata.namespace, metadata.name),
    namespace: executionNamespace(cluster),
  };
  const marks = workMarks(address.name, address.namespace);
  const manifest = {
    ...object,
    metadata: {
      ...metadata,
      labels: { ...metadata.labels, ...marks.labels, ...workLabels(address) },
      annotations: { ...metadata.annotations, ...marks.annotations },
    },
  };
  const spec = { workload: { manifests: [manifest] } };
  const target = { cluster: HUB, kind: "Work", ...address } as const;
  if (current?.work) return { ...target, verb: "patch", body: { spec }, expect: expecting(current.work.metadata) };
  hold(
    context,
    cluster,
    "work-overwrites",
    msg(
      "Fairlead writes to this cluster through Works. A Work overwrites any object of the same name that Karmada manages.",
    ),
  );
  const body = {
    apiVersion: KINDS.Work.apiVersion,
    kind: "Work",
    metadata: { ...address, ...ownMarks(context), finalizers: [FINALIZER.execution] },
    spec,
  };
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
