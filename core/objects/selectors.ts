import type { LabelSelector } from "./meta";

type Labels = Record<string, string>;

export function hasLabels(labels: Labels, wanted: Labels): boolean {
  for (const key in wanted) if (labels[key] !== wanted[key]) return false;
  return true;
}

/** A Service without a selector selects no Pod. */
export const selectsPods = ({ spec: { selector } }: { spec: { selector: Labels } }, podLabels: Labels) =>
  Object.keys(selector).length > 0 && hasLabels(podLabels, selector);

export type Requirement = LabelSelector["matchExpressions"][number];

/** Whether a key with these values meets the requirement. A label has one value at most, and a cluster many zones. */
export function meets(held: readonly string[], { operator, values }: Requirement): boolean {
  if (operator === "Exists") return held.length > 0;
  if (operator === "DoesNotExist") return held.length === 0;
  return held.some((value) => values.includes(value)) === (operator === "In");
}

export const matchesSelector = (labels: Labels, selector: LabelSelector) =>
  hasLabels(labels, selector.matchLabels) &&
  selector.matchExpressions.every((requirement) =>
    meets(Object.hasOwn(labels, requirement.key) ? [labels[requirement.key] ?? ""] : [], requirement),
  );

export const selectsEverything = (selector: LabelSelector) =>
  Object.keys(selector.matchLabels).length + selector.matchExpressions.length === 0;

export const formatLabels = (labels: Labels) =>
  Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join(",");
