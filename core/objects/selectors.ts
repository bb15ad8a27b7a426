import type { ResourceSelector } from "./karmada";
import type { LabelSelector } from "./meta";

type Labels = Record<string, string>;

export function hasLabels(labels: Labels, wanted: Labels): boolean {
  for (const key in wanted) if (labels[key] !== wanted[key]) return false;
  return true;
}

export function matchesSelector(labels: Labels, selector: LabelSelector): boolean {
  return (
    hasLabels(labels, selector.matchLabels) &&
    selector.matchExpressions.every(({ key, operator, values }) => {
      const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
      if (operator === "Exists") return value !== undefined;
      if (operator === "DoesNotExist") return value === undefined;
      return (value !== undefined && values.includes(value)) === (operator === "In");
    })
  );
}

export const selectsEverything = (selector: LabelSelector) =>
  Object.keys(selector.matchLabels).length + selector.matchExpressions.length === 0;

/** As in Karmada, a name outranks a label selector. */
export function selectsResource(
  selector: ResourceSelector,
  { kind, metadata }: { kind: string; metadata: { name: string; namespace?: string; labels: Labels } },
): boolean {
  if (selector.kind !== kind || (selector.namespace && selector.namespace !== metadata.namespace)) return false;
  if (selector.name) return selector.name === metadata.name;
  return !selector.labelSelector || matchesSelector(metadata.labels, selector.labelSelector);
}

export const formatLabels = (labels: Labels) =>
  Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join(",");
