import { isEqual, isPlainObject, maxBy, omitBy } from "es-toolkit";
import { z } from "zod";
import { DECLARING_KINDS } from "../fleet/service-kinds";
import { ANNOTATION } from "../objects/keys";
import { type Kind, POLICY_KINDS, parseObject } from "../objects/kinds";
import { list, stringMap, text, timeOf } from "../objects/meta";
import { canonicalJson } from "../util/collections";

const OVERRIDE_KINDS: Kind[] = ["OverridePolicy", "ClusterOverridePolicy"];
export const EVERY_POLICY_KIND: Kind[] = [...POLICY_KINDS, ...OVERRIDE_KINDS];

/** The kinds on the control plane whose changes are recorded. */
export const EDITED_KINDS: Kind[] = [...DECLARING_KINDS, "Service", ...EVERY_POLICY_KIND];

const untrimmed = z.object({
  metadata: z.object({
    name: z.string(),
    namespace: text,
    uid: text,
    resourceVersion: text,
    generation: z.number().optional(),
    creationTimestamp: text,
    deletionTimestamp: text,
    labels: stringMap,
    annotations: stringMap,
    managedFields: list(z.object({ manager: text, time: text, subresource: text, fieldsV1: z.unknown().optional() })),
  }),
  spec: z.unknown().optional(),
});

type Untrimmed = z.output<typeof untrimmed>;

/** What people write in an object. */
export interface Authored {
  metadata: { generation?: number; labels?: Record<string, string>; annotations?: Record<string, string> };
  spec?: unknown;
}

/** An object as it was last seen. It is stored, so its fields may only be added to. */
export interface Version {
  kind: Kind;
  namespace?: string;
  name: string;
  uid?: string;
  createdAt?: number;
  /** Its deletion has been asked for. */
  deletedAt?: number;
  /** The JSON of `Authored`, which takes less memory and is quick to compare. */
  content: string;
  /** The time of its latest write. */
  writtenAt?: number;
}

/** Who wrote a version, and when, as far as its managedFields tell. */
interface Authorship {
  manager?: string;
  at?: number;
}

export const hubObjectKey = ({ kind, namespace = "", name }: { kind: string; namespace?: string; name: string }) =>
  `${kind}/${namespace}/${name}`;

/** Karmada notes on an object which policy has claimed it, and tools keep a copy of what they applied. */
const isBookkeeping = (_: string, key: string) =>
  key === ANNOTATION.lastApplied ||
  /^[a-z]+\.karmada\.io\/(permanent-id|name|namespace|uid|generation|managed-by|claimed-by)$/.test(key);

function withoutBookkeeping(map: Record<string, string>) {
  const kept = omitBy(map, isBookkeeping) as Record<string, string>;
  return Object.keys(kept).length > 0 ? kept : undefined;
}

function authoredOf(kind: Kind, raw: object, { metadata, spec }: Untrimmed): Authored {
  const [labels, annotations] = [metadata.labels, metadata.annotations].map(withoutBookkeeping);
  if (!OVERRIDE_KINDS.includes(kind)) return { metadata: { labels, annotations }, spec };
  // An override's values may be secret. The generation shows that one has changed.
  return { metadata: { generation: metadata.generation, labels }, spec: parseObject("OverridePolicy", raw).spec };
}

const isObject = (value: unknown): value is Record<string, unknown> => isPlainObject(value);

/** One entry of managedFields. */
interface Write {
  manager?: string;
  at: number;
  fields: unknown;
}

/** The writes that hold this field, each with what it holds inside it. */
const holdersOfField = (writes: Write[], name: string): Write[] =>
  writes.flatMap(({ fields, ...write }) =>
    isObject(fields) && `f:${name}` in fields ? { ...write, fields: fields[`f:${name}`] } : [],
  );

/** The writes that hold any of the fields that were set or changed. A list counts as one field. */
function holdersOfDifference(writes: Write[], before: unknown, after: unknown): Write[] {
  if (isEqual(before, after)) return [];
  // Whoever created a map or a list still holds it, empty, after others have taken over all that is in it.
  const ofParts = writes.filter(({ fields }) => isObject(fields) && Object.keys(fields).length > 0);
  if (ofParts.length === 0) return writes;
  if (!isObject(after)) return ofParts;
  return Object.keys(after).flatMap((key) =>
    holdersOfDifference(holdersOfField(ofParts, key), isObject(before) ? before[key] : undefined, after[key]),
  );
}

/** A version as the apiserver sent it. */
export interface Sighted {
  version: Version;
  resourceVersion?: string;
  writes: Write[];
}

export function sightingOf(kind: Kind, raw: object): Sighted {
  const object = untrimmed.parse(raw);
  const { name, namespace, uid, resourceVersion, creationTimestamp, deletionTimestamp, managedFields } =
    object.metadata;
  const writes = managedFields
    .filter(({ subresource }) => !subresource)
    .map(({ manager, time, fieldsV1 }) => ({ manager, at: timeOf(time) ?? 0, fields: fieldsV1 }));
  const version = {
    ...{ kind, namespace, name, uid },
    content: canonicalJson(authoredOf(kind, raw, object)),
    createdAt: timeOf(creationTimestamp),
    deletedAt: timeOf(deletionTimestamp),
    writtenAt: maxBy(writes, ({ at }) => at)?.at,
  };
  return { version, resourceVersion, writes };
}

/** Times in managedFields are cut to whole seconds, and come from another clock. */
const SAME_MOMENT_MS = 2000;

/**
 * Who made a version out of the one before. A manager that only removes a field leaves no trace in managedFields, so
 * nobody is named unless they hold a field that changed, and have written since.
 */
export function authorshipOf({ version, writes }: Sighted, before: Version | undefined, now: number): Authorship {
  const [was, is] = [before && JSON.parse(before.content), JSON.parse(version.content)];
  const lastWrite = before?.writtenAt ?? 0;
  const isNew = ({ at }: Write) => at > lastWrite || (at === lastWrite && now - at < SAME_MOMENT_MS);
  const holders = [
    ...holdersOfDifference(writes, was, is),
    // Only the paths of an override are kept, so any holder of its spec may have changed it.
    ...(OVERRIDE_KINDS.includes(version.kind) ? holdersOfField(writes, "spec") : []),
  ].filter(isNew);
  const { manager, at } = maxBy(holders, (write) => write.at) ?? {};
  // Writes of the same second cannot be put in order.
  const isContested = holders.some((write) => write.at === at && write.manager !== manager);
  return { manager: isContested ? undefined : manager, at };
}
