import { uniq } from "es-toolkit";
import { type Condition, conditionIn, type Resource, type Strings } from "./resource";

const isContainer = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** Compares two values. An empty list or map equals a missing one, because an apiserver drops those. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  const [left, right] = [a ?? {}, b ?? {}];
  return (
    isContainer(left) &&
    isContainer(right) &&
    Object.keys(left).every((key) => isSame(left[key], right[key])) &&
    Object.keys(right).every((key) => key in left || isSame(undefined, right[key]))
  );
}

type Changes = Record<string, string | undefined>;

const changed = (strings: Strings | undefined, changes: Changes | undefined) =>
  Object.fromEntries(Object.entries({ ...strings, ...changes }).filter(([, value]) => value !== undefined)) as Strings;

export interface Marks {
  labels?: Changes;
  annotations?: Changes;
  finalizers?: string[];
}

/** Adds labels, annotations and finalizers. An undefined value removes its key. */
export const marked = (object: Resource, { labels, annotations, finalizers = [] }: Marks): Resource => ({
  ...object,
  metadata: {
    ...object.metadata,
    labels: changed(object.metadata.labels, labels),
    annotations: changed(object.metadata.annotations, annotations),
    finalizers: uniq([...(object.metadata.finalizers ?? []), ...finalizers]),
  },
});

export const withoutFinalizer = (object: Resource, finalizer: string): Resource => ({
  ...object,
  metadata: { ...object.metadata, finalizers: object.metadata.finalizers?.filter((each) => each !== finalizer) },
});

/** Merges the object that a controller wants into the current one, and keeps what others have added. */
export function laidOver(current: Resource | undefined, wanted: Resource): Resource {
  const { labels: _labels, annotations: _annotations, finalizers: _finalizers, ...identity } = wanted.metadata;
  const spec = wanted.spec && { ...current?.spec, ...wanted.spec };
  return marked({ ...current, ...wanted, spec, metadata: { ...current?.metadata, ...identity } }, wanted.metadata);
}

export const withStatus = (object: Resource, status: Resource["status"]): Resource => ({
  ...object,
  status: { ...object.status, ...status },
});

export function withCondition(object: Resource, condition: Condition, now: string): Resource {
  const before = conditionIn(object, condition.type);
  const after = {
    ...condition,
    lastTransitionTime: before?.status === condition.status ? before.lastTransitionTime : now,
  };
  const all = object.status?.conditions ?? [];
  return withStatus(object, {
    conditions: before ? all.map((each) => (each === before ? after : each)) : [...all, after],
  });
}
