import { msg, type Text } from "../language/text";
import { type FleetObject, isKind, KINDS, type Kind, refersToKnownKind } from "../objects/kinds";
import { objectTitle } from "../util/object-title";
import { formatPath, type ManifestDocument, type Path } from "./documents";

/** Undefined for a kind that Fairlead does not read, or for its namesake in another API group. */
export function kindOf({ raw: { kind, apiVersion } }: Pick<ManifestDocument, "raw">): Kind | undefined {
  const version = typeof apiVersion === "string" ? apiVersion : undefined;
  return isKind(kind) && refersToKnownKind({ kind, apiVersion: version }) ? kind : undefined;
}

/** The name and namespace as they are written, even in an object that is not valid. */
export function nameOf({ raw }: ManifestDocument): { name: string; namespace?: string } {
  const { name = "", namespace } = (raw.metadata ?? {}) as Record<string, unknown>;
  return { name: String(name), namespace: namespace ? String(namespace) : undefined };
}

export function titleOfDocument(document: ManifestDocument): string {
  return objectTitle({ kind: String(document.raw.kind ?? ""), ...nameOf(document) }).trim();
}

/** An apiserver takes a field with no value for one that is absent. */
export const withoutNulls = (raw: object): Record<string, unknown> =>
  JSON.parse(JSON.stringify(raw, (_, value) => value ?? undefined));

export function parseManifest(
  kind: Kind,
  { raw }: ManifestDocument,
): { object: FleetObject; fault?: undefined } | { object?: undefined; fault: { path: Path; reason: Text } } {
  const { data, error } = KINDS[kind].schema.safeParse(withoutNulls(raw));
  if (data) return { object: data };
  const path = (error.issues[0]?.path ?? []) as Path;
  const reason = error.issues[0]?.message;
  return {
    fault: {
      path,
      reason: msg("The {kind} is not valid at {field}: {reason}.", { kind, field: formatPath(path), reason }),
    },
  };
}
