import { once } from "es-toolkit";
import { z } from "zod";
import { memo } from "../util/memo";
import { ANNOTATION } from "./keys";

/** Go writes an empty list as null, or leaves it out. */
export const list = <T extends z.ZodType>(item: T) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
export const optional = <T extends z.ZodType>(value: T) =>
  value
    .nullish()
    .transform((present) => present ?? undefined)
    .optional();
export const section = <T extends z.ZodRawShape>(shape: T) => z.preprocess((value) => value ?? {}, z.object(shape));
export const text = optional(z.string());
export const stringMap = z
  .object({})
  .catchall(z.string())
  .nullish()
  .transform((map) => map ?? {});

/** The schema as generated code, which is several times as fast. A page's security policy forbids that in the browser. */
export const compiled = <T extends z.ZodType>(schema: T) =>
  once(() => (z.config().jitless ? schema : z.compile(schema)));

const withoutLastApplied = ({ [ANNOTATION.lastApplied]: _, ...kept }: Record<string, string>) => kept;

export const metadata = z.object({
  name: z.string().min(1),
  namespace: text,
  uid: text,
  resourceVersion: text,
  creationTimestamp: text,
  deletionTimestamp: text,
  labels: stringMap,
  annotations: stringMap.transform((all) => (ANNOTATION.lastApplied in all ? withoutLastApplied(all) : all)),
  finalizers: list(z.string()),
  // Only the time of the latest write is kept. It tells when a gap began.
  managedFields: list(z.object({ time: text })).transform((writes) =>
    writes.length > 1 ? [writes.reduce((a, b) => ((a.time ?? "") > (b.time ?? "") ? a : b))] : writes,
  ),
});

/** Metadata of kinds whose annotations are large and of no use to a diagnosis. */
export const briefMetadata = metadata.omit({ annotations: true, finalizers: true, managedFields: true });

const condition = z.object({ type: z.string(), status: z.string(), reason: text, message: text });

export const conditions = list(condition);

/** Only kinds whose times are used keep them, because equal conditions are stored once. */
export const timedConditions = list(condition.extend({ lastTransitionTime: text }));

export const labelSelector = z.object({
  matchLabels: stringMap,
  matchExpressions: list(z.object({ key: z.string(), operator: z.string(), values: list(z.string()) })),
});

export type Metadata = z.output<typeof metadata>;
export type Condition = z.output<typeof conditions>[number];
export type LabelSelector = z.output<typeof labelSelector>;

export const conditionOf = <C extends Condition>(object: { status: { conditions: C[] } } | undefined, type: string) =>
  object?.status.conditions.find((condition) => condition.type === type);

export function timeOf(timestamp: string | undefined): number | undefined {
  const time = Date.parse(timestamp ?? "");
  return Number.isNaN(time) ? undefined : time;
}

export const createdAt = (object: { metadata: { creationTimestamp?: string } } | undefined) =>
  timeOf(object?.metadata.creationTimestamp);

export const changedAt = (object: { metadata: Metadata } | undefined) =>
  timeOf(object?.metadata.managedFields[0]?.time) ?? createdAt(object);

type Named = { metadata: { name: string } };
const indexByName = memo(
  (objects: readonly Named[]) => new Map(objects.toReversed().map((object) => [object.metadata.name, object])),
);
/** Past this length, such as that of a fleet's Clusters, a list is worth indexing. */
const LONG = 16;

export const named = <T extends Named>(objects: readonly T[] | undefined, name: string) =>
  objects && objects.length > LONG
    ? (indexByName(objects).get(name) as T | undefined)
    : objects?.find((object) => object.metadata.name === name);

export interface ServiceName {
  namespace: string;
  name: string;
}
