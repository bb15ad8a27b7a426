import type { ServiceImport } from "../../objects/karmada";
import { ANNOTATION } from "../../objects/keys";
import { sortedUnique } from "../../util/collections";

export const CONSUMERS_FIELD = `metadata.annotations[${ANNOTATION.consumers}]`;

/** The annotation holds names separated by commas or spaces, or `*` for every member. */
export function consumersNamedBy(serviceImport: ServiceImport | undefined): string[] | "all" {
  const names = sortedUnique(
    (serviceImport?.metadata.annotations[ANNOTATION.consumers] ?? "").split(/[\s,]+/).filter(Boolean),
  );
  return names.includes("*") ? "all" : names;
}
