import { clamp, differenceBy, isEqual } from "es-toolkit";
import type { ChangeView } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import type { ServiceId } from "../fleet/service-id";
import { serviceKindDeclaredBy } from "../fleet/service-kinds";
import { selectedWorkloads } from "../flow/backends";
import { drainRecordOf } from "../objects/drains";
import { ANNOTATION } from "../objects/keys";
import { parseObject } from "../objects/kinds";
import { timeOf } from "../objects/meta";
import { namesake, selects } from "../placement/policies";
import { REST_OF_SECOND_MS } from "../util/time";
import { type Authored, authorshipOf, type Sighted, type Version } from "./versions";

/** What a change was for, and who asked for it. */
export interface Purpose {
  action: ChangeView["action"];
  user?: string;
  /** The cluster of a drain or a restore, or the finding that a repair is for. */
  target?: string;
}

/** One change of one object on the control plane. */
export interface Edit extends Purpose, Pick<ChangeView, "at" | "atLatest" | "verb" | "manager"> {
  object: Version;
  /** The JSON of `Authored`. */
  before?: string;
  after?: string;
}

const annotationsOf = (content: Authored | undefined) => content?.metadata.annotations ?? {};

const drainsOf = (content: Authored | undefined) =>
  drainRecordOf({ metadata: { annotations: annotationsOf(content) } })?.clusters ?? [];

/** Our annotations tell of drains and syncs, whichever process made them. */
function purposeOf(before: Authored, after: Authored): Purpose & { at?: number } {
  const [drained] = differenceBy(drainsOf(after), drainsOf(before), ({ name }) => name);
  if (drained) return { action: "drain", target: drained.name, user: drained.by, at: timeOf(drained.at) };
  const [restored] = differenceBy(drainsOf(before), drainsOf(after), ({ name }) => name);
  // Whoever only removes the record has put nothing back.
  if (restored && !isEqual(before.spec, after.spec)) return { action: "restore", target: restored.name };
  const [synced, syncs] = [before, after].map((each) => annotationsOf(each)[ANNOTATION.sync] === "true");
  return { action: synced === syncs ? "edit" : syncs ? "sync" : "stop-sync" };
}

interface Noticing {
  now: number;
  /** The object was not watched until now, so the change may be much older. */
  late: boolean;
  /** When the run before this one last looked. */
  unseenSince?: number;
  /** The time that was given to the object's previous edit. */
  editedAt?: number;
}

/** A timestamp gives the second of a write. Our own clock places it within that, so that edits keep their order. */
function dateOf(writtenAt: number | undefined, { now, late, unseenSince = 0, editedAt = 0 }: Noticing): number {
  const at = writtenAt === undefined ? now : clamp(late ? unseenSince : now, writtenAt, writtenAt + REST_OF_SECOND_MS);
  return Math.max(editedAt, Math.min(at, now));
}

const timing = (writtenAt: number | undefined, noticing: Noticing): Pick<Edit, "at" | "atLatest"> => ({
  at: dateOf(writtenAt, noticing),
  atLatest: (noticing.late && writtenAt === undefined) || undefined,
});

/** What happened to an object between two looks at it. It may have been deleted and created again. */
export function editsBetween(former: Version | undefined, sighted: Sighted | undefined, noticing: Noticing): Edit[] {
  const object = sighted?.version;
  const isSame = former !== undefined && former.uid === object?.uid;
  const edits: Edit[] = [];
  // Finalizers can keep an object long after it was deleted.
  if (former && !former.deletedAt && (!isSame || object?.deletedAt)) {
    // One that left no trace was gone by the time that its namesake was created.
    const when = isSame
      ? timing(object?.deletedAt, noticing)
      : { ...timing(undefined, noticing), at: dateOf(object?.createdAt, noticing) };
    edits.push({ ...when, action: "edit", verb: "delete", object: former, before: former.content });
  }
  if (!sighted || !object || object.deletedAt || (isSame && former.content === object.content)) return edits;
  const { manager, at } = authorshipOf(sighted, isSame ? former : undefined, noticing.now);
  const written = { object, manager, after: object.content };
  if (!isSame) return [...edits, { ...written, ...timing(object.createdAt, noticing), action: "edit", verb: "create" }];
  const { at: drainedAt, ...purpose } = purposeOf(JSON.parse(former.content), JSON.parse(object.content));
  return [{ ...written, ...purpose, ...timing(at ?? drainedAt, noticing), verb: "update", before: former.content }];
}

/** Whether a policy, as it was or as it is, selects one of a service's objects or workloads. */
function policyConcerns({ object: { kind, name }, before, after }: Edit): (diagnosis: Diagnosis) => boolean {
  const policies = [before, after].flatMap((content) =>
    content
      ? parseObject("OverridePolicy", {
          metadata: { name },
          spec: { resourceSelectors: JSON.parse(content).spec?.resourceSelectors },
        })
      : [],
  );
  // An override without selectors applies to everything.
  if (kind.endsWith("OverridePolicy") && policies.some(({ spec }) => spec.resourceSelectors.length === 0))
    return () => true;
  return ({ flow }) =>
    [
      namesake(flow.facts, "Service"),
      ...flow.declaration.objects,
      ...selectedWorkloads(flow).map(({ workload }) => workload),
    ].some((subject) => policies.some((policy) => selects(policy, subject)));
}

/** The services that an edit concerns. `within` gives those of a namespace, or all. */
export function servicesOf(edit: Edit, within: (namespace: string | undefined) => readonly Diagnosis[]): ServiceId[] {
  const { kind, namespace, name } = edit.object;
  const declared = serviceKindDeclaredBy(kind);
  if (declared) return [{ kind: declared, namespace: namespace ?? "", name }];
  const concerns = kind === "Service" ? ({ flow }: Diagnosis) => flow.id.name === name : policyConcerns(edit);
  return within(namespace)
    .filter(concerns)
    .map(({ flow }) => flow.id);
}
